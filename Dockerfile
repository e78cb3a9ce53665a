FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /build
# Every download is checked against the lock file. The install then takes only what running needs, and only from these.
COPY requirements.lock ./
RUN python -m venv /opt/vedette \
    && /opt/vedette/bin/pip wheel --require-hashes -r requirements.lock --wheel-dir wheels
COPY . source/
RUN /opt/vedette/bin/pip install --no-index --find-links wheels "./source[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/vedette vedette \
    && install -d -o vedette -g vedette -m 700 /var/lib/vedette
COPY --from=build /opt/vedette /opt/vedette
ENV PATH=/opt/vedette/bin:$PATH VEDETTE_HOME=/var/lib/vedette PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /var/lib/vedette
VOLUME /var/lib/vedette
EXPOSE 8000 8025
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["vedette", "serve", "--host", "0.0.0.0"]

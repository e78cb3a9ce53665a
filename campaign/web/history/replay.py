from django.http import Http404, HttpRequest, HttpResponse


def history(request: HttpRequest, **arguments: object) -> HttpResponse:
    raise Http404


def war(request: HttpRequest, **arguments: object) -> HttpResponse:
    raise Http404

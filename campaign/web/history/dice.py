from django.http import Http404, HttpRequest, HttpResponse


def dice(request: HttpRequest, **arguments: object) -> HttpResponse:
    raise Http404

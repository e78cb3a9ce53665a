from django.http import Http404, HttpRequest, HttpResponse


def report(request: HttpRequest, **arguments: object) -> HttpResponse:
    raise Http404

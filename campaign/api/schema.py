"""How the OpenAPI description is made from the routes and their shapes."""

from typing import Any

import msgspec
from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from campaign.api.errors import STATUSES, Failure
from campaign.api.inputs import KEY_HEADER, KEY_PATTERN, Input

IDEMPOTENCY_KEY = OpenApiParameter(
    KEY_HEADER,
    {"type": "string", "pattern": KEY_PATTERN},
    OpenApiParameter.HEADER,
    required=True,
    description="New for each request, and the same when you send it again: it is then not carried out twice.",
)
_PATH: dict[str, tuple[dict[str, Any], str]] = {
    "slug": ({"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"}, "The campaign."),
    "code": ({"type": "string", "pattern": "^S[0-9]{1,3}$"}, "One of your seats, such as S1."),
    "turn": ({"type": "integer", "minimum": 1}, "Report N opens turn N."),
}
_ANY_ROUTE = "invalid", "not_authenticated", "bad_token", "not_found", "not_acceptable", "too_large", "throttled"
_WITH_BODY = "malformed_json", "unsupported_media_type"


class AutoSchema(openapi.AutoSchema):
    """Adds what all routes share: their path parameters and their errors."""

    view: Any

    def get_override_parameters(self) -> list[Any]:
        path = [
            OpenApiParameter(name, schema, OpenApiParameter.PATH, description=description)
            for name, (schema, description) in _PATH.items()
            if f"{{{name}}}" in self.path
        ]
        wait = OpenApiParameter("Retry-After", int, OpenApiParameter.HEADER, True, "In seconds.", response=[429])
        return [*path, wait]

    def get_operation(self, *arguments: Any, **options: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*arguments, **options)
        if operation is None:
            return None
        codes = [*_ANY_ROUTE]
        if self.method == "GET" and "/referee/" in self.path:
            codes += ["must_look", "impossible"]
        if self.method != "GET":
            codes += [*_WITH_BODY, *self.view.refusals, *(() if self.view.changes_nothing else ("read_only",))]
        for status in sorted({STATUSES[code] for code in codes}):
            described = OpenApiResponse(Failure, ", ".join(f"`{code}`" for code in codes if STATUSES[code] == status))
            operation["responses"][str(status)] = self._get_response_for_code(  # type: ignore[no-untyped-call]
                described, str(status), ["application/json"]
            )
        return operation

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> dict[str, Any]:
        schema: dict[str, Any] = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return schema | {"additionalProperties": False} if isinstance(serializer, Input) else schema


class Structs(OpenApiSerializerExtension):
    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        return self.target.__name__

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        _refs, parts = msgspec.json.schema_components([self.target], ref_template="#/components/schemas/{name}")
        own: dict[str, Any] = parts.pop(self.target.__name__)
        for name, part in parts.items():
            auto_schema.registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name))
        return own


class Bearer(OpenApiAuthenticationExtension):
    target_class = "campaign.api.guards.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer", "description": "Make one on [your tokens page](/settings/tokens/)."}

from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["campaign.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["campaign.api.formats.JsonRenderer"],
    "DEFAULT_SCHEMA_CLASS": "campaign.api.schema.AutoSchema",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Vedette",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": (
        "Play a seat from a program. Text comes in the language of the token's owner. "
        "Routes, fields, types and error codes may be added, so ignore those that you do not know."
    ),
    "TAGS": [
        {"name": "campaigns", "description": "Where each game stands"},
        {"name": "knowledge", "description": "What a seat knows"},
        {"name": "orders", "description": "Giving orders"},
        {"name": "messages", "description": "Writing to other seats"},
    ],
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}

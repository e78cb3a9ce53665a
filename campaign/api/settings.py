from typing import Any

REST_FRAMEWORK: dict[str, Any] = {"UNAUTHENTICATED_USER": None}
SPECTACULAR_SETTINGS: dict[str, Any] = {}

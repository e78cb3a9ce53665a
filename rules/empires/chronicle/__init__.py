from rules.kernel.chronicle import Chronicle

CHRONICLE: Chronicle | None = None

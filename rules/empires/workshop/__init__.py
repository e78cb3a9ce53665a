from rules.kernel.workshop import Workshop

WORKSHOP: Workshop | None = None

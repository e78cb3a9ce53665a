"""Order sheets, messages, schedules and resolution."""

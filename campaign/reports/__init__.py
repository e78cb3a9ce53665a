"""What people are told, as kernel Reports, and how those are rendered."""

#!/usr/bin/env python
from campaign.management.main import main

if __name__ == "__main__":
    main()

"""What the API answers. These are a promise, so they copy the service's types and never expose them."""

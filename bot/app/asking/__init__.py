"""Questions and refusals: what a request must have answered before it is carried out."""

"""Training, evaluation, benchmarks and the reader study. Serving never imports this."""

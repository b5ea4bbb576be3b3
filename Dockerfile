# NOT RUN: this image has never been built, because Docker was not available where it was written.
# The commands that it starts are tested outside Docker; see docs/deployment.md.
FROM python:3.11-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir --constraint /source/constraints.txt "/source[scale]"
RUN useradd --create-home plainly && install --directory --owner plainly /data /models
USER plainly

ENV PLAINLY_HOST=0.0.0.0 PLAINLY_DATA_DIR=/data PLAINLY_CACHE_DIR=/models/plainly HF_HOME=/models/huggingface
VOLUME ["/data", "/models"]
EXPOSE 8765

# The first start downloads and converts the models.
HEALTHCHECK --start-period=15m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/readyz', timeout=5)"]
ENTRYPOINT ["plainly"]
CMD ["serve"]

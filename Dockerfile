# The page, with HEIC. That extra's wheels are GPLv2, which applies if you distribute the image. See docs/deploy.md.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/paraph && /opt/paraph/bin/pip install --no-cache-dir "/source[heic]"

FROM python:3.11-slim
COPY --from=build /opt/paraph /opt/paraph
RUN useradd --system --uid 10001 --no-create-home --home-dir /nonexistent paraph
ENV PATH=/opt/paraph/bin:$PATH PYTHONDONTWRITEBYTECODE=1
USER 10001
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')"]
# Process 1 ignores a SIGTERM that it has no handler for, as while starting; Python always handles SIGINT.
STOPSIGNAL SIGINT
CMD ["paraph", "--host", "0.0.0.0", "--port", "8501"]

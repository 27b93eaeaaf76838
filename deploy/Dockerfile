# From the project's root: docker build -f deploy/Dockerfile -t wirefu .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/wirefu && /opt/wirefu/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/wirefu /opt/wirefu
RUN useradd --uid 10001 --no-create-home wirefu && install -d -m 700 -o wirefu /data
ENV PATH=/opt/wirefu/bin:$PATH \
    WIREFU_HOST=0.0.0.0 \
    WIREFU_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=15s --timeout=5s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/readyz')"]
ENTRYPOINT ["wirefu"]
CMD ["serve"]

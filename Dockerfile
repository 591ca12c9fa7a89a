FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/showhands && /opt/showhands/bin/pip install --no-cache-dir ".[cluster]"

FROM python:3.13-slim
COPY --from=build /opt/showhands /opt/showhands
RUN useradd --create-home --uid 10001 showhands && install -d -m 700 -o showhands -g showhands /data /data/experiments
USER 10001
WORKDIR /home/showhands
ENV PATH=/opt/showhands/bin:$PATH SHOWHANDS_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD python -c "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('SHOWHANDS_PORT') or 8000)); server.request('GET', '/readyz'); sys.exit(server.getresponse().status != 200)"
ENTRYPOINT ["showhands"]
CMD ["serve"]

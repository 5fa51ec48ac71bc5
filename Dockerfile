FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/superdead \
    && /opt/superdead/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/superdead /opt/superdead
RUN useradd --create-home --uid 10001 superdead && install -d -o superdead -m 700 /data
ENV SUPERDEAD_DATABASE=/data/superdead.db
USER superdead
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=120s \
    CMD ["/opt/superdead/bin/superdead-bot", "health"]
ENTRYPOINT ["/opt/superdead/bin/superdead-bot"]

ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/adjutant \
    && /opt/adjutant/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home adjutant \
    && install --directory --owner adjutant /data
COPY --from=build /opt/adjutant /opt/adjutant
ENV PATH=/opt/adjutant/bin:$PATH \
    ADJUTANT_DB=/data/adjutant.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["adjutant"]
CMD ["run"]

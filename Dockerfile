FROM python:3.13-slim AS wheel
LABEL org.opencontainers.image.title=format-eval
COPY requirements/build.txt /source/
RUN python -m venv /build \
 && /build/bin/pip install --no-cache-dir --no-compile --require-hashes --only-binary :all: -r /source/build.txt
COPY pyproject.toml README.md LICENSE /source/
COPY graders /source/graders
COPY entrypoint /source/entrypoint
RUN cd /source && /build/bin/python -m hatchling build --target wheel --directory /wheel

FROM python:3.13-slim
LABEL org.opencontainers.image.title=format-eval
# The sandbox needs libseccomp, which the base image does not promise.
RUN python -c "import ctypes; ctypes.CDLL('libseccomp.so.2')" \
 || (apt-get update && apt-get install -y --no-install-recommends libseccomp2 && rm -rf /var/lib/apt/lists/*)
ENV PATH=/opt/format-eval/bin:$PATH
COPY requirements/image.txt /opt/format-eval/requirements.txt
# The base image ships no bytecode, so without compileall every start would compile the standard library.
RUN python -m venv /opt/format-eval \
 && /opt/format-eval/bin/pip install --no-cache-dir --no-compile --require-hashes --only-binary :all: \
      -r /opt/format-eval/requirements.txt \
 && python -m compileall -q -j 0 -x '/(tests?|idlelib|pip)/' \
      /opt/format-eval/lib "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=wheel /wheel /opt/format-eval/wheel
RUN pip install --no-cache-dir --no-index --no-deps /opt/format-eval/wheel/*.whl

# Python programs that a suite starts leave no root-owned __pycache__ in the checkout.
ENV PYTHONDONTWRITEBYTECODE=1
WORKDIR /work
# No shell, because dash drops variables such as INPUT_GITHUB-TOKEN. -I keeps the checkout off the import path.
ENTRYPOINT ["/opt/format-eval/bin/python", "-I", "/opt/format-eval/bin/format-eval"]
CMD ["action"]

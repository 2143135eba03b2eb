# From the top of the checkout, after `mvn -DskipTests package`:
#   docker build -f deploy/Dockerfile -t headroom .
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

COPY --chown=0:0 target/dist /opt/headroom
# The launcher takes this archive of classes, where each new container would otherwise make its own.
RUN java -cp /opt/headroom/lib/headroom.jar dev.headroom.cli.ClassArchive /opt/headroom/lib/classes.jsa > /dev/null

ENV PATH=/opt/headroom/bin:$PATH JAVA_OPTS=-XX:MaxRAMPercentage=75
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /tmp
EXPOSE 7878
ENTRYPOINT ["headroom"]
CMD ["agent", "--listen", "0.0.0.0:7878", "--key", "/run/secrets/fleet.key"]

# From the top of the checkout, after `mvn -DskipTests package`:
#   docker build -f deploy/Dockerfile -t headroom .
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

COPY --chown=0:0 target/headroom.jar /opt/headroom/headroom.jar

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /tmp
EXPOSE 7878
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=75", "-jar", "/opt/headroom/headroom.jar"]
CMD ["agent", "--listen", "0.0.0.0:7878", "--key", "/run/secrets/fleet.key"]

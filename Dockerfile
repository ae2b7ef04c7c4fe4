# The bellows command as an image. docs/reference/deploy.md shows how to run it as a cluster's expander.

# The jar is the same for every processor, so it is built on the builder's own.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
COPY --from=build /src/cli/target/bellows.jar /src/LICENSE /opt/bellows/
# A number, so that Kubernetes can check runAsNonRoot.
USER 65532:65532
EXPOSE 7000 9090
# No shell, so SIGTERM reaches Java. Half of the memory is heap: a request passes through buffers outside it.
# The JVM's own messages stay off standard output, which holds the decisions.
# The root file system may be read-only, given a writable /tmp for Netty to unpack its native libraries into.
ENTRYPOINT ["java", "-XX:+UseSerialGC", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", \
            "-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-jar", "/opt/bellows/bellows.jar"]
CMD ["--help"]

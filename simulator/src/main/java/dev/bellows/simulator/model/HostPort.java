package dev.bellows.simulator.model;

/** A port that a pod takes on its node. */
public record HostPort(int port, String protocol, String hostIp) {
    public static final String ANY_ADDRESS = "0.0.0.0";

    public static HostPort tcp(int port) {
        return new HostPort(port, "TCP", ANY_ADDRESS);
    }

    public boolean clashesWith(HostPort other) {
        return port == other.port
                && protocol.equals(other.protocol)
                && (hostIp.equals(other.hostIp) || hostIp.equals(ANY_ADDRESS) || other.hostIp.equals(ANY_ADDRESS));
    }

    @Override
    public String toString() {
        return (hostIp.equals(ANY_ADDRESS) ? "" : hostIp + ":") + port + "/" + protocol;
    }
}

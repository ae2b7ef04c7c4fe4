package dev.bellows.simulator.model;

/** A port that a pod takes on its node. Port 0 stands for any that is free of those that Agones hands out. */
public record HostPort(int port, String protocol, String hostIp) {
    public static final String ANY_ADDRESS = "0.0.0.0";

    /** The first of the ports that Agones hands out. */
    public static final int FIRST_DRAWN = 7000;

    /** The last of them. */
    public static final int LAST_DRAWN = 8000;

    public static HostPort tcp(int port) {
        return new HostPort(port, "TCP", ANY_ADDRESS);
    }

    /** Whether its number is left to Agones. */
    public boolean isDrawn() {
        return port == 0;
    }

    public boolean clashesWith(HostPort other) {
        return !isDrawn()
                && port == other.port
                && protocol.equals(other.protocol)
                && (hostIp.equals(other.hostIp) || hostIp.equals(ANY_ADDRESS) || other.hostIp.equals(ANY_ADDRESS));
    }

    @Override
    public String toString() {
        return (hostIp.equals(ANY_ADDRESS) ? "" : hostIp + ":")
                + (isDrawn() ? FIRST_DRAWN + "-" + LAST_DRAWN : String.valueOf(port)) + "/" + protocol;
    }
}

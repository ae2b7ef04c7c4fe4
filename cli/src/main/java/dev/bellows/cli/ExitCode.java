package dev.bellows.cli;

/** What the process tells its caller. Scripts depend on these numbers. */
final class ExitCode {
    static final int DONE = 0;
    static final int GATE = 1;
    static final int BAD_INPUT = 2;

    /** The machine is at fault: the result cannot be written, or the launcher cannot build or find Java. */
    static final int SYSTEM = 3;

    static final int BUG = 4;

    private ExitCode() {}
}

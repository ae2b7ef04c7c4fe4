package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * A file's text, one document at a time: this reader ends at each {@code ---} or {@code ...} line until
 * {@link #next()} moves it on. kubectl also cuts files before it parses them. Here it lets JSON documents in a YAML
 * stream go to the much faster JSON parser.
 */
final class DocumentSegments extends Reader {
    private static final int WINDOW = 1 << 16;
    private static final int MARKER = "---".length();
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    /** What Helm prints before a chart that it pulls or whose dependencies it fetches, and its warnings. */
    private static final Pattern HELM_CHATTER = Pattern.compile("Pulled: \\S|Digest: sha\\d+:|Saving \\d+ charts"
            + "|Downloading \\S+ from repo |Deleting outdated charts|Already downloaded \\S+ from repo "
            + "|Hang tight while we grab |Getting updates for unmanaged |Update Complete\\. "
            + "|\\.\\.\\.Successfully got an update |Dependency \\S+ did not declare a repository"
            + "|WARNING: (Kubernetes configuration file|This chart) is |[a-z_]+\\.go:\\d+: |level=(INFO|WARN) msg=");

    private final Reader in;
    private final String file;

    /** Grows to two windows. It starts small, as a snapshot reads each object as a text of its own. */
    private char[] buffer = new char[WINDOW / 16];

    private int position;
    private int limit;
    private boolean exhausted;
    private boolean atLineStart = true;
    private int line = 1;
    private long total;
    private int sinceProgress;

    DocumentSegments(Reader in, String file) {
        this.in = in;
        this.file = file;
    }

    /** Moves past markers, blank lines, comments, directives and Helm's chatter to the next document; false if there is none. */
    boolean next() throws IOException {
        while (fill(WINDOW) > 0) {
            if (buffer[position] == BYTE_ORDER_MARK) {
                // Files joined by cat keep theirs.
                position++;
            } else if (atLineStart && isMarker(position)) {
                position += MARKER;
                atLineStart = false;
            } else if (lineIsIdle() || lineIsHelmChatter()) {
                skipLine();
            } else {
                return true;
            }
        }
        return false;
    }

    /** The line that will be read next. */
    int line() {
        return line;
    }

    /** The first character of the document that is not a space. */
    char first() {
        int at = position;
        while (at < limit - 1 && (buffer[at] == ' ' || buffer[at] == '\t')) {
            at++;
        }
        return buffer[at];
    }

    /** The start of the document, without consuming it: all of it, unless {@link #isCut} says otherwise. */
    String preview() {
        int last = Math.min(limit, position + WINDOW - MARKER - 1);
        int end = position;
        while (end < last && !(end > position && buffer[end - 1] == '\n' && isMarker(end))) {
            end++;
        }
        return new String(buffer, position, end - position);
    }

    static boolean isCut(String preview) {
        return preview.length() == WINDOW - MARKER - 1;
    }

    /** Tells this reader that the parser has finished a value, so that one endless value can be refused. */
    void progress() {
        sinceProgress = 0;
    }

    /** The text of a line that has been read, if it is recent enough to be at hand; else nothing. */
    String recentLine(int wanted) {
        String[] lines = new String(buffer, 0, position).split("\n", -1);
        int index = lines.length - 1 - (line - wanted);
        return index >= 0 && index < lines.length ? lines[index] : "";
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        if (fill(MARKER + 2) == 0 || (atLineStart && isMarker(position))) {
            return -1;
        }
        // Whatever may be a marker is left for the next call, which sees enough of it to tell.
        int last = Math.min(limit, position + length);
        int end = position;
        while (end < last) {
            char c = buffer[end++];
            if (c == '\n') {
                line++;
                if (end == limit || (mayBeMarker(end) && (end + MARKER >= limit || isMarker(end)))) {
                    break;
                }
            } else if (c < ' ' && c != '\t' && c != '\r') {
                throw notText(c);
            }
        }
        int count = end - position;
        System.arraycopy(buffer, position, target, offset, count);
        position = end;
        atLineStart = count > 0 ? buffer[end - 1] == '\n' : atLineStart;
        sinceProgress += count;
        if (sinceProgress > InputLimits.VALUE_CHARACTERS + WINDOW) {
            throw new InputException(
                    Location.of(file, line),
                    "one value is longer than the limit of " + InputLimits.count(InputLimits.VALUE_CHARACTERS)
                            + " characters");
        }
        return count;
    }

    /** Does nothing: a parser closes its input at the end of a document, and the file goes on. */
    @Override
    public void close() {}

    private InputException notText(char c) {
        return new InputException(
                Location.of(file, line),
                c == '\u001b'
                        ? "holds terminal colour codes; save the output again without colour"
                        : "holds control characters, so it is binary or not in UTF-8; Bellows reads YAML and JSON text");
    }

    private boolean mayBeMarker(int at) {
        return buffer[at] == '-' || buffer[at] == '.' || buffer[at] == BYTE_ORDER_MARK;
    }

    private boolean isMarker(int at) {
        if (at + MARKER > limit || !mayBeMarker(at)) {
            return false;
        }
        if (buffer[at] == BYTE_ORDER_MARK) {
            // YAML allows one only before a document.
            return true;
        }
        char c = buffer[at];
        return buffer[at + 1] == c && buffer[at + 2] == c && (at + MARKER == limit || buffer[at + MARKER] <= ' ');
    }

    private boolean lineIsIdle() {
        char c = first();
        return c == '\n'
                || c == '\r'
                || c == '#'
                || c == ' '
                || c == '\t'
                || (atLineStart && new String(buffer, position, Math.min(limit - position, 6)).equals("%YAML "));
    }

    private boolean lineIsHelmChatter() {
        return atLineStart
                && buffer[position] != '{'
                && HELM_CHATTER
                        .matcher(CharBuffer.wrap(buffer, position, limit - position))
                        .lookingAt();
    }

    private void skipLine() throws IOException {
        boolean more = true;
        while (more && fill(2) > 0) {
            char c = buffer[position++];
            more = c != '\n' && (c != '\r' || (position < limit && buffer[position] == '\n'));
        }
        line++;
        atLineStart = true;
    }

    /** Makes that many characters available, if the file has them; returns how many are. */
    private int fill(int wanted) throws IOException {
        while (limit - position < wanted && !exhausted) {
            if (limit == buffer.length && limit < 2 * WINDOW) {
                buffer = Arrays.copyOf(buffer, 2 * limit);
            } else if (limit == buffer.length) {
                int keep = Math.max(0, position - WINDOW / 2);
                System.arraycopy(buffer, keep, buffer, 0, limit - keep);
                position -= keep;
                limit -= keep;
            }
            int count = in.read(buffer, limit, buffer.length - limit);
            exhausted = count < 0;
            limit += Math.max(0, count);
            total += Math.max(0, count);
            if (total > InputLimits.FILE_CHARACTERS) {
                throw Source.tooLarge(file);
            }
        }
        return limit - position;
    }
}

package dev.espalier.editor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Stdout or stderr. A reader that closes early, as {@code head} does, is not a failure, but a full disk is. */
final class ConsoleOutputStream extends FileOutputStream {
    private ConsoleOutputStream(FileDescriptor stream) {
        super(stream);
    }

    static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new ConsoleOutputStream(stream), UTF_8), true);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            super.write(bytes, offset, length);
        } catch (IOException e) {
            // Java has no specific exception type for a broken pipe.
            if (!String.valueOf(e.getMessage()).contains("pipe")) {
                throw e;
            }
        }
    }
}

package dev.espalier.editor.game.launch;

import dev.espalier.editor.ui.tasks.BackgroundWork;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reads what a child process prints. */
final class ProcessOutput {
    private static final int MAX_LINE_LENGTH = 4000;

    private ProcessOutput() {}

    /** Delivers each line on a background thread, a very long one in parts. Completes when the stream has ended. */
    static CompletableFuture<Boolean> drain(InputStream stream, Consumer<String> lines) {
        return BackgroundWork.start(() -> {
            try (Reader in = new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
                StringBuilder line = new StringBuilder();
                for (int next = in.read(); next >= 0; next = in.read()) {
                    if (next != '\n' && next != '\r') {
                        line.append((char) next);
                    }
                    if (next == '\n' || line.length() == MAX_LINE_LENGTH) {
                        lines.accept(line.toString());
                        line.setLength(0);
                    }
                }
                if (!line.isEmpty()) {
                    lines.accept(line.toString());
                }
            } catch (IOException closed) {
                // Ending the process closes its streams, and there is no more to read.
            }
            return true;
        });
    }
}

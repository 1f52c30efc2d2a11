package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.tables.export.CsvExport;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.ByteArrayOutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Exports a query to a file, which changes only once every row is written. */
final class CsvFileExport {
    private CsvFileExport() {}

    /** Returns the number of rows. The session shows the progress, and reports a failure. */
    static CompletableFuture<Integer> export(WorldSession session, String expr, @Nullable String sort, Path file) {
        return session.inBackground("Export " + file.getFileName(), progress -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            int rows = CsvExport.write(
                    new Calls(session),
                    expr,
                    sort,
                    new OutputStreamWriter(bytes, StandardCharsets.UTF_8),
                    (done, total) -> progress.accept((double) done / Math.max(1, total)));
            ArchiveFiles.write(file, bytes.toByteArray());
            return rows;
        });
    }

    /** Lets the export's thread make calls through a session, which belongs to the UI thread. */
    private record Calls(WorldSession session) implements WorldClient {
        @Override
        public <T> CompletableFuture<T> call(RpcCall<T> request, Progress progress) {
            return CompletableFuture.completedFuture(request).thenComposeAsync(session::call, Platform::runLater);
        }

        @Override
        public <T> Subscription subscribe(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors) {
            throw new UnsupportedOperationException("an export only makes calls");
        }

        @Override
        public CompletableFuture<String> ended() {
            throw new UnsupportedOperationException("an export only makes calls");
        }

        @Override
        public void close() {
            // The session belongs to the tab.
        }
    }
}

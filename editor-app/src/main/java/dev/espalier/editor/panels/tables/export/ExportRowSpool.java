package dev.espalier.editor.panels.tables.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps pages of rows in a temporary file, which is made only if one is added. */
final class ExportRowSpool implements Closeable {
    /** Receives the replayed rows. */
    interface Sink {
        void accept(QueryRow row) throws IOException, InterruptedException;
    }

    private @Nullable FileChannel file;

    void add(List<QueryRow> rows) throws IOException {
        if (file == null) {
            // The system deletes it even if this process is killed.
            file = FileChannel.open(
                    Files.createTempFile("espalier-rows", ".jsonl"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        Writer out = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(file), UTF_8));
        for (QueryRow row : rows) {
            out.write(Value.items(List.of(Value.of(row.entity()), Value.of(row.name()), row.components())) + "\n");
        }
        out.flush();
    }

    /** Call this once, after the last {@link #add}. */
    void replay(Sink sink) throws IOException, InterruptedException {
        if (file == null) {
            return;
        }
        try (BufferedReader in = new BufferedReader(Channels.newReader(file.position(0), UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                List<Value> parts = JsonValueReader.parse(line).asList();
                String name = parts.get(1).isNull() ? null : parts.get(1).asText();
                sink.accept(
                        new QueryRow(parts.get(0).asText(), name, parts.get(2).asStruct()));
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}

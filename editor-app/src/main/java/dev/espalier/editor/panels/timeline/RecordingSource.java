package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A source of recorded ticks, in a game or in a file. For the UI thread, where the futures complete. */
interface RecordingSource {
    /**
     * What a recording holds. The ticks mean nothing while it is empty.
     *
     * @param revision changes when ticks are replaced by others of the same number
     * @param problem why recording stopped by itself, or the empty text
     */
    record State(
            boolean recording,
            long first,
            long last,
            int ticks,
            long skipped,
            long bytes,
            long capacity,
            long revision,
            List<String> omitted,
            String problem) {
        static final State NONE = new State(false, 0, 0, 0, 0, 0, 0, 0, List.of(), "");

        boolean isEmpty() {
            return ticks == 0;
        }
    }

    /** One change. */
    record Row(long tick, String entity, String name, String text) {}

    /** Some changes, and whether there are more. */
    record Rows(List<Row> rows, boolean more) {
        static final Rows NONE = new Rows(List.of(), false);

        /** Reads the result of {@code rewind.diff} or {@code rewind.history}. */
        static Rows of(Value result) {
            Value.Struct it = result.asStruct();
            List<Row> rows = it.get("rows").asList().stream()
                    .map(Value::asStruct)
                    .map(row -> new Row(
                            row.get("tick").asLong(),
                            row.get("entity").asText(),
                            row.get("name") instanceof Value.Text name ? name.value() : "",
                            row.get("text").asText()))
                    .toList();
            return new Rows(
                    rows,
                    it.has("total")
                            ? it.get("total").asInt() > rows.size()
                            : it.get("more").asBoolean());
        }
    }

    CompletableFuture<State> state();

    /** A piece that holds a tick, or those around it if it was not recorded. */
    CompletableFuture<Recording> around(long tick);

    /** Without a first tick, this compares with the one recorded before the second. */
    CompletableFuture<Rows> diff(@Nullable Long from, long to, String filter);

    CompletableFuture<Rows> history(String entity, String filter);
}

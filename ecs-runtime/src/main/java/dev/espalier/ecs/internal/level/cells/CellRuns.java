package dev.espalier.ecs.internal.level.cells;

import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.CodecModel;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text form of cells: an object whose keys are positions, each with the cells from there to the right. */
public final class CellRuns {
    /** Always written last, so that adding any run leaves the commas of the other lines alone. */
    private static final String ENCODING = "encoding";

    private static final int BYTES_PER_RUN = 160;
    private static final String NAME = "runs";
    private static final String NOTHING = ".";
    private static final Pattern PLACE = Pattern.compile("\\s*(-?\\d{1,10})\\s*,\\s*(-?\\d{1,10})\\s*");

    /** Receives one cell of a run; it may refuse with an {@link IllegalArgumentException}. */
    @FunctionalInterface
    public interface Reader {
        void cell(int x, int y, @Nullable CellContent content);
    }

    /** How reflection stores {@link Cells}. */
    public static final class Codec implements Supplier<CodecModel.Codec> {
        @Override
        public CodecModel.Codec get() {
            Kind kind = new Kind.MapOf(Kind.Scalar.STRING, Kind.Scalar.STRING, true);
            return new CodecModel.Codec(kind, cells -> ((Cells) cells).toValue(), Cells::fromValue);
        }
    }

    /** Joins cells that follow one another into runs. */
    public static final class Writer {
        private final Value.Struct.Builder runs = Value.struct();
        private final StringBuilder text = new StringBuilder();
        private int left;
        private int next;
        private int row;

        public void add(int x, int y, @Nullable CellContent content) {
            if (text.isEmpty() || y != row || x != next) {
                finish();
                left = x;
                row = y;
            } else {
                text.append(' ');
            }
            text.append(content == null ? NOTHING : content.toString());
            next = x + 1;
        }

        /** As {@link #add}, in runs that start at the multiples of a chunk's side. */
        private void addAligned(int x, int y, CellContent content) {
            int start = x & ~CellChunk.MASK;
            if (text.isEmpty() || y != row || start != left) {
                finish();
                next = start;
            }
            while (next < x) {
                add(next, y, null);
            }
            add(x, y, content);
        }

        public Value.Struct.Builder finish() {
            if (!text.isEmpty()) {
                HeapBudget.charge(BYTES_PER_RUN + text.length());
                runs.put(left + "," + row, text.toString());
                text.setLength(0);
            }
            return runs;
        }
    }

    private CellRuns() {}

    static Value.Struct stored(Cells cells) {
        Writer out = new Writer();
        cells.forEach(out::addAligned);
        return out.finish().put(ENCODING, NAME).build();
    }

    /** Throws {@link ValueException} with the key of the run at fault. */
    public static void read(Value runs, Reader reader) {
        Map<String, CellContent> parsed = new HashMap<>();
        runs.asStruct().fields().forEach((key, value) -> {
            try {
                if (!key.equals(ENCODING)) {
                    HeapBudget.charge(BYTES_PER_RUN
                            + (long) Integer.BYTES * value.asText().length());
                    read(key, value.asText(), parsed, reader);
                } else if (!value.equals(Value.of(NAME))) {
                    throw ValueException.expected("\"runs\", the only encoding that this release knows", value);
                }
            } catch (ValueException e) {
                throw e.under(FieldPath.root().key(key));
            } catch (IllegalArgumentException e) {
                throw new ValueException(FieldPath.root().key(key), String.valueOf(e.getMessage()));
            }
        });
    }

    private static void read(String key, String text, Map<String, CellContent> parsed, Reader reader) {
        Matcher place = PLACE.matcher(key);
        if (!place.matches()) {
            throw ValueException.expected("a key that is a cell's column and row, such as \"0,-3\"", Value.of(key));
        }
        int x = coordinate(place.group(1));
        int y = coordinate(place.group(2));
        int end;
        for (int start = 0; start < text.length(); start = end + 1) {
            end = start;
            while (end < text.length() && text.charAt(end) > ' ') {
                end++;
            }
            if (end > start) {
                String token = text.substring(start, end);
                CellContent content = token.equals(NOTHING) ? null : parsed.computeIfAbsent(token, CellContent::parse);
                if (content == null && !token.equals(NOTHING)) {
                    throw ValueException.expected("a cell such as 12, 1:12hv or . at " + x + "," + y, Value.of(token));
                }
                reader.cell(x++, y, content);
            }
        }
    }

    private static int coordinate(String digits) {
        long number = Long.parseLong(digits);
        if (Math.abs(number) > CellBox.LIMIT) {
            throw new IllegalArgumentException(digits + " is over a billion from the origin");
        }
        return (int) number;
    }

    /** The tiles in stored cells, with each of a stack counted. It checks nothing. */
    public static long count(Value runs) {
        long tiles = 0;
        if (runs instanceof Value.Struct struct) {
            for (Value run : struct.without(ENCODING).fields().values()) {
                String text = run instanceof Value.Text it ? it.value() : "";
                for (int i = 0; i < text.length(); i++) {
                    boolean first = i == 0 || text.charAt(i - 1) <= ' ' || text.charAt(i - 1) == '+';
                    tiles += first && text.charAt(i) > ' ' && text.charAt(i) != '.' ? 1 : 0;
                }
            }
        }
        return tiles;
    }
}

package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An element of a Tiled file's text, under the keys of Tiled's JSON, whichever syntax the file has. */
interface TiledPart {
    /** The lists that hold at most one item, which JSON stores without brackets. */
    Set<String> SINGLE = Set.of("text", "objectgroup", "tileoffset", "grid", "transformations");

    boolean has(String key);

    /** A text, number or flag as text; empty if there is none. */
    String text(String key);

    /** The null value removes the key. */
    void set(String key, Value value);

    /** Whether Tiled writes this key even when it has its default. */
    boolean writesDefault(String key);

    List<TiledPart> list(String key);

    /** Takes parts of this file, from any list, and those that {@link #create} made. */
    void setList(String key, List<TiledPart> parts);

    /** An empty part for a list, which it joins only through {@link #setList}. */
    TiledPart create(String list, String kind);

    /** Whether it has nothing but an id. */
    boolean isBare();

    /** Writes the cells of a layer or a chunk as plain numbers. With {@code before}, only those that differ from it. */
    void setGids(int[] gids, int @Nullable [] before, int width, boolean csv);

    /** Writes the cells of a layer or a chunk as Base64. */
    void setEncodedGids(String base64);

    /** Removes a layer's cells and chunks, and keeps its encoding. */
    void clearGids();

    default int whole(String key, int otherwise) {
        return text(key).isBlank() ? otherwise : (int) Double.parseDouble(text(key));
    }

    /** A text, number or flag as Tiled writes it. */
    static String plain(Value value) {
        if (value instanceof Num) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        return value instanceof Value.Text text ? text.value() : value.toString();
    }
}

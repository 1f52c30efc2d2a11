package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a map, a layer, an object or any other part of a Tiled file should hold, in the keys of Tiled's JSON. It has its
 * defaults and what it inherits from a template, so two of them differ exactly where the file must change.
 */
public final class TiledElement {
    private static final int DECIMALS = 4;

    final String kind;
    final String key;
    final Map<String, Value> values = new LinkedHashMap<>();
    final Map<String, List<TiledElement>> lists = new LinkedHashMap<>();

    @Nullable
    GidGrid gids;

    /**
     * @param kind such as {@code tilelayer} or {@code property}
     * @param key what two versions of it have in common: an entity's id, a property's name or a tile's id
     */
    public TiledElement(String kind, String key) {
        this.kind = kind;
        this.key = key;
    }

    /** A coordinate, without the noise that float arithmetic leaves in it. */
    public static Value rounded(double number) {
        if (!Double.isFinite(number)) {
            return Value.of(0);
        }
        // Tiled writes six digits, so a small number has one more decimal.
        int decimals = Math.abs(number) < 10 && Math.abs(number) > 1e-3 ? DECIMALS + 1 : DECIMALS;
        BigDecimal decimal = new BigDecimal(Float.toString((float) number)).setScale(decimals, RoundingMode.HALF_EVEN);
        return Num.parse(decimal.stripTrailingZeros().toPlainString());
    }

    public String key() {
        return key;
    }

    /** Does nothing for the null value. */
    public TiledElement put(String name, Value value) {
        if (!value.isNull()) {
            values.put(name, value);
        }
        return this;
    }

    public TiledElement put(String name, @Nullable String text) {
        return put(name, Value.of(text));
    }

    public TiledElement put(String name, long number) {
        return put(name, Value.of(number));
    }

    public TiledElement put(String name, double number) {
        return put(name, rounded(number));
    }

    public TiledElement put(String name, boolean flag) {
        return put(name, Value.of(flag));
    }

    /** The null value if there is none. */
    public Value get(String name) {
        return values.getOrDefault(name, Value.ofNull());
    }

    public void remove(String name) {
        values.remove(name);
    }

    public TiledElement add(String list, TiledElement child) {
        return addAll(list, List.of(child));
    }

    public TiledElement addAll(String list, List<TiledElement> children) {
        if (!children.isEmpty()) {
            lists.computeIfAbsent(list, absent -> new ArrayList<>()).addAll(children);
        }
        return this;
    }

    /** The list itself, if it has any items. */
    public List<TiledElement> list(String name) {
        return lists.getOrDefault(name, new ArrayList<>());
    }

    public TiledElement withGids(GidGrid grid) {
        gids = grid;
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TiledElement it
                && kind.equals(it.kind)
                && key.equals(it.key)
                && values.equals(it.values)
                && lists.equals(it.lists)
                && Objects.equals(gids, it.gids);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, key, values);
    }
}

package dev.espalier.editor.testing;

import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Texts that a spreadsheet, a control, a terminal or the query parser might take for something else. */
public final class OddNames {
    public static final List<String> ALL = List.of(
            "=SUM(A1)_odd",
            "@cmd|'x'!A0_odd",
            "[b]bold_odd[/b] &amp; %s {0} $1",
            "\u001b[2J\u001b]0;title\u0007\u009b31m_odd\r",
            "x\" || name ~ \"_odd",
            "a` || !`b_odd\\",
            "Health.hp == 5) || (*(*)_odd");

    /** These hold what no type's name can. */
    public static final List<String> ALSO_OF_ENTITIES = List.of("<b>two\nlines_odd</b>", "a, ?b#c_odd");

    private OddNames() {}

    public static List<String> ofEntities() {
        return Stream.concat(ALL.stream(), ALSO_OF_ENTITIES.stream()).toList();
    }

    /**
     * An entity for each of {@link #ofEntities}. Each of the first has a type of its own name, with a number under that
     * name, the name as {@code text}, and the next entity as {@code next}.
     */
    public static String scene() {
        List<String> names = ofEntities();
        List<Value> entities = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Value.Struct.Builder components =
                    Value.struct().put("Transform2D", Value.struct().build());
            if (i < ALL.size()) {
                components.put(
                        name,
                        Value.struct()
                                .put(name, 7)
                                .put("text", name)
                                .put("next", new Value.Ref("e" + (i + 1)))
                                .build());
            }
            entities.add(Value.struct()
                    .put("id", "e" + i)
                    .put("name", name)
                    .put("components", components.build())
                    .build());
        }
        return "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": " + Value.items(entities) + "}";
    }
}

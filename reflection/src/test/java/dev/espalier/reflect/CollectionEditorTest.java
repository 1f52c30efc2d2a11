package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.Queue;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.CollectionEditor;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One item of each of libGDX's sorts of collection. */
class CollectionEditorTest {
    static final class Shot {
        int age;
    }

    static final class Gun {
        final Array<Shot> shots = Array.with(new Shot(), new Shot());
        final Queue<String> queue = new Queue<>();
        final IntArray numbers = IntArray.with(1, 2);
        final ObjectSet<String> tags = ObjectSet.with("a", "b");
        final IntMap<String> slots = new IntMap<>();
        final OrderedMap<String, Integer> counts = new OrderedMap<>();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shots", "queue", "numbers", "tags", "slots", "counts"})
    void anItemIsRemovedAndPutBackInTheSameCollection(String field) {
        Gun gun = new Gun();
        List.of("z", "y").forEach(name -> {
            gun.queue.addLast(name);
            gun.slots.put(name.charAt(0), name);
            gun.counts.put(name, 1);
        });
        Shot first = gun.shots.first();
        TypeInfo<Gun> type = new Registry().type(Gun.class);
        TypeModel model = RegistryInternals.entryOf(type).model();
        FieldPath path = FieldPath.parse(field);
        Value before = type.read(gun, path);
        ItemEdit edit = ItemEdit.remove(0, null);

        CollectionEditor editor = ObjectPathAccess.editor(model, gun, path);
        var done = editor.apply(edit);
        assertThat(editor.result()).isSameAs(ObjectPathAccess.get(model, gun, path));
        assertThat(type.read(gun, path)).isEqualTo(edit.applyTo(before, field.equals("slots")));

        editor = ObjectPathAccess.editor(model, gun, path);
        editor.undo(done);
        editor.result();
        assertThat(type.read(gun, path)).hasToString(before.toString());
        assertThat(gun.shots.first()).isSameAs(first);
    }
}

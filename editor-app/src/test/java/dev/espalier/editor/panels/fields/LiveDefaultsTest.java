package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The field commands on a component of a game on another engine, some of whose defaults are unknown. */
class LiveDefaultsTest implements FieldHost {
    private static final String START =
            "{'scale': {'x': 3.0, 'y': 4.0}, 'size': {'x': 5.0, 'y': 6.0}, 'name': 'Bob', 'id': 7, 'foes': []}";

    private final Schema schema = Schema.of(List.of(
            type(
                    "Vec",
                    "{'name': 'x', 'kind': 'float', 'default': 0.0}, {'name': 'y', 'kind': 'float', 'default': 0.0}"),
            type("Look", """
                    {'name': 'scale', 'kind': 'Vec', 'default': {'x': 1.0, 'y': 1.0}}, {'name': 'size', 'kind': 'Vec'},
                    {'name': 'name', 'kind': 'string', 'default': null}, {'name': 'id', 'kind': 'int'},
                    {'name': 'foes', 'kind': 'list<entity>', 'default': []}""")));
    private final LocalValueBinding binding = new LocalValueBinding(json(START), handle -> handle, value -> {});
    private final FieldModel root = FieldModel.root(this, binding, "Look", new Kind.Named("Look"));

    private static Value json(String text) {
        return JsonValueReader.parse(text.replace('\'', '"'));
    }

    private static TypeDef type(String name, String fields) {
        return TypeDef.of(
                name,
                json("{'form': 'struct', 'unknownDefaults': true, 'fields': [" + fields + "]}")
                        .asStruct());
    }

    @BeforeEach
    void show() {
        root.update(List.of(binding.value()));
    }

    private FieldModel field(String... names) {
        FieldModel at = root;
        for (String name : names) {
            at.children().setOpen(true);
            at = at.children().shown().stream()
                    .filter(child -> child.label().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
        return at;
    }

    private String stored(String path) {
        return FieldPath.parse(path).get(binding.value()).toString().replace('"', '\'');
    }

    @Test
    void aResetWritesWhatIsKnownAndNoNull() {
        ValueReplacer.reset(root);

        assertThat(List.of(stored("scale"), stored("size"), stored("name"), stored("id")))
                .containsExactly("{'x': 1.0, 'y': 1.0}", "{'x': 5.0, 'y': 6.0}", "'Bob'", "7");
        assertThat(List.of(field("size"), field("size", "x"), field("name"), field("id")))
                .noneMatch(ValueReplacer::hasDefault);
    }

    @Test
    void aPartIsResetToWhatItsHolderStartsWith() {
        ValueReplacer.reset(field("scale", "x"));

        assertThat(stored("scale")).isEqualTo("{'x': 1.0, 'y': 4.0}");
    }

    @Test
    void aListDoesNotGrowByANull() {
        CollectionEdits.add(field("foes"), null);

        assertThat(stored("foes")).isEqualTo("[]");
        assertThat(field("foes").problem()).contains("would get a null");
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isEditable() {
        return true;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    private final FieldFoldState folds = new FieldFoldState();

    @Override
    public FieldFoldState folds() {
        return folds;
    }

    @Override
    public CompletableFuture<Matches> search(String text) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void jumpTo(String entity) {}

    @Override
    public List<FieldActions.Action> actions(FieldModel top, FieldPath path, Value value) {
        return List.of();
    }

    @Override
    public void pick(String purpose, Consumer<String> picked) {}

    @Override
    public Path assetFolder() {
        return null;
    }

    @Override
    public void report(String what, Throwable failure) {
        throw new AssertionError(what, failure);
    }

    @Override
    public void changed() {}
}

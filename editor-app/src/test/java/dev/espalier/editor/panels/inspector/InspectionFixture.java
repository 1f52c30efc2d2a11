package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.editor.panels.fields.FieldFoldState;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.testing.Fx;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The view-models of the inspector, without a window. */
abstract class InspectionFixture extends InspectorFixture {
    SelectionFollower follower;

    void inspect(Entity... entities) {
        if (session == null) {
            openAsFile();
        }
        if (follower == null) {
            follower =
                    Fx.get(() -> new SelectionFollower(session, new NoPrefabFiles(), new FieldFoldState(), next -> {}));
            afterwards(follower::close);
            Fx.run(() -> follower.setShown(true));
        }
        select(entities);
        Fx.until(() -> now().subjects().entities().equals(handles(entities))
                && now().absence().isEmpty());
    }

    Entity inspectNew(Object... components) {
        Entity entity = world.create(components);
        inspect(entity);
        return entity;
    }

    InspectionModel now() {
        return follower.current();
    }

    static Stream<FieldModel> withParts(FieldModel field) {
        return Stream.concat(
                Stream.of(field, field.key()).filter(part -> part != null),
                field.children().shown().stream().flatMap(InspectionModelTest::withParts));
    }

    Stream<FieldModel> fields() {
        return now().components().stream().map(ComponentModel::root).flatMap(InspectionModelTest::withParts);
    }

    FieldModel field(String name) {
        Fx.eventually(() -> assertThat(fields().map(FieldModel::name)).contains(name));
        return Fx.get(() ->
                fields().filter(field -> field.name().equals(name)).findFirst().orElseThrow());
    }

    /** Does something to a field, and waits until the inspection has caught up with it. */
    FieldModel on(String name, Consumer<FieldModel> action) {
        FieldModel field = field(name);
        Fx.run(() -> action.accept(field));
        settle();
        return field;
    }

    void settle() {
        Fx.await(() -> now().writer().inTurn(() -> now().subjects().reread()));
    }

    FieldModel enter(String name, String text) {
        return on(name, field -> {
            field.entry().type(text);
            field.entry().commit();
        });
    }

    String read(String name, Function<FieldModel, String> reader) {
        FieldModel field = field(name);
        return Fx.get(() -> reader.apply(field));
    }

    String text(String name) {
        return read(name, field -> field.entry().text());
    }

    void assertEnters(Entity entity, String name, String text, String json) {
        assertThat(Fx.get(enter(name, text)::problem)).as(name).isEmpty();
        assertThat(stored(entity, name.replace(' ', '.'))).isEqualTo(json);
    }

    void assertRefused(String name, String text, String explanation) {
        assertThat(Fx.get(enter(name, text)::problem)).containsIgnoringCase(explanation);
        assertThat(text(name)).isEqualTo(text);
        on(name, field -> field.entry().revert());
    }
}

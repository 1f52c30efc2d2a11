package dev.espalier.editor.panels.fields;

import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What fields need from the panel that shows them. */
public interface FieldHost {
    Schema schema();

    boolean isEditable();

    /** Whether the values are a running game's. */
    default boolean isLive() {
        return false;
    }

    FieldFoldState folds();

    /** Finds entities by part of a name, a handle or a name path. */
    CompletableFuture<Matches> search(String text);

    void jumpTo(String entity);

    /** What other panels offer for a place below a root field. */
    List<FieldActions.Action> actions(FieldModel root, FieldPath path, Value value);

    /** What starts the drawing of a place of a component in the viewport, if it can be drawn. */
    default Optional<Runnable> drawing(String component, FieldPath path) {
        return Optional.empty();
    }

    /** The buttons that other panels offer for a component. */
    default List<FieldActions.ComponentButton> buttons(TypeDef component) {
        return List.of();
    }

    /** Whether a place below a root field is a final field of the game's. */
    default CompletableFuture<Boolean> isFinal(FieldModel root, FieldPath path) {
        return CompletableFuture.completedFuture(false);
    }

    /** The inside of a live object that lies at a place below a root field; null if it cannot be read. */
    default @Nullable FieldExpansion expansion(FieldModel root, FieldPath path) {
        return null;
    }

    /** The art of the running game; null if there is none to ask. */
    default @Nullable ArtLibrary art() {
        return null;
    }

    /** Null if no field here can lead to another level. */
    default @Nullable FieldLinks links() {
        return null;
    }

    /** Waits for a click on an entity in the viewport. */
    void pick(String purpose, Consumer<String> picked);

    /** The folder that asset paths are relative to, if the values came from one file on this machine. */
    @Nullable
    Path assetFolder();

    /** What can be done with a place of a component, if it or a part of it differs from its prefab. */
    default Optional<OverrideActions> overridden(String component, FieldPath path) {
        return Optional.empty();
    }

    /** Reports a failure whose field is no longer on screen. */
    void report(String what, Throwable failure);

    /** Asks for the views to be brought up to date. */
    void changed();

    /** An entity that a search found. */
    record Match(String entity, @Nullable String name) {}

    /** The first few of {@code total} entities. */
    record Matches(List<Match> first, int total) {}
}

package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** The set and the terrain that the terrain page works on. One that is gone gives way to the first. */
final class TerrainChoice {
    final BooleanProperty erasing = new SimpleBooleanProperty();

    /** Whether templates and examples make their tiles solid. */
    final BooleanProperty solid = new SimpleBooleanProperty(true);

    private final TilesetEditorModel model;
    private final Runnable onChange;
    private TerrainTemplate.Target wanted = new TerrainTemplate.Target("", 0);

    TerrainChoice(TilesetEditorModel model, Runnable onChange) {
        this.model = model;
        this.onChange = onChange;
    }

    void choose(TerrainTemplate.Target target) {
        wanted = target;
        erasing.set(false);
        onChange.run();
    }

    /** Changes the details as one step, and then works on the terrain that the change returns. */
    void edit(String label, Function<TilesetDraft, TerrainTemplate.Target> change) {
        model.editDetails(label, draft -> wanted = change.apply(draft));
        choose(wanted);
    }

    @Nullable
    TerrainSet set() {
        TerrainSet named = model.data().terrainSet(wanted.set());
        return named != null
                ? named
                : model.data().terrainSets().stream().findFirst().orElse(null);
    }

    @Nullable
    TerrainType terrain() {
        TerrainSet set = set();
        List<TerrainType> all = set == null ? List.of() : set.terrains();
        return all.stream()
                .filter(it -> it.id() == wanted.terrain())
                .findFirst()
                .orElse(all.isEmpty() ? null : all.get(0));
    }

    /** With the empty name if there is no set, and 0 if there is no terrain. */
    TerrainTemplate.Target target() {
        TerrainSet set = set();
        TerrainType terrain = terrain();
        return new TerrainTemplate.Target(set == null ? "" : set.name(), terrain == null ? 0 : terrain.id());
    }
}

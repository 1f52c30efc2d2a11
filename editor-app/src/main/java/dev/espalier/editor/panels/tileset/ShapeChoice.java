package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TileShape;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The chosen collision shape of the first selected tile. A change goes to each selected tile that has the same shape. */
final class ShapeChoice {
    static final int NONE = -1;

    private final TilesetEditorModel model;
    private final Runnable onChange;
    private int position;

    ShapeChoice(TilesetEditorModel model, Runnable onChange) {
        this.model = model;
        this.onChange = onChange;
        model.selection.subscribe((before, now) -> position = 0);
    }

    void choose(int next) {
        position = next;
        onChange.run();
    }

    int position() {
        return position;
    }

    /** The first selected tile, or {@link SheetLayout#NONE}. */
    int tile() {
        return model.selection.get().isEmpty()
                ? SheetLayout.NONE
                : model.selection.get().get(0);
    }

    @Nullable
    TileShape shape() {
        List<TileShape> shapes = model.data().shapes(tile());
        return position >= 0 && position < shapes.size() ? shapes.get(position) : null;
    }

    /** A change that returns null removes the shape. */
    UnaryOperator<TilesetState> change(Function<TileShape, @Nullable TileShape> change) {
        return state -> {
            List<TileShape> shapes = state.data().shapes(tile());
            if (position < 0 || position >= shapes.size()) {
                return state;
            }
            return state.withTiles(
                    model.selection.get(),
                    it -> it.withShapes(TilesetWidgets.changed(
                            it.shapes(),
                            it.id() == tile() ? position : it.shapes().indexOf(shapes.get(position)),
                            change)));
        };
    }

    void edit(String label, UnaryOperator<TileShape> change) {
        model.edit(label, change(change));
    }

    void remove() {
        model.edit("Delete a collision shape", change(shape -> null));
        choose(0);
    }
}

package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Color;

/** The layer whose rules are edited, and the place where those are stored. For the UI thread. */
public interface RuleTarget {
    /** Equal for all layers that share their rules. */
    Object rulesKey();

    String name();

    AutoTiles settings();

    TileGrid grid();

    /** Whether the layer's rows run up the screen. */
    boolean isYUp();

    /** The named values of the grid that the rules read. */
    List<IntGrid.Meaning> meanings();

    Color colorOf(int value);

    /** Draws what one cell holds, as large as fits. */
    void paintTiles(Canvas canvas, CellContent tiles);

    /** The stored rules as they are now. */
    CompletableFuture<TileRules> read();

    /**
     * Stores rules and retiles the layers that use them, as one step of the history.
     *
     * @param renamedGroups new names by old ones, for the layers that have switched those groups on
     */
    CompletableFuture<?> write(String label, TileRules rules, Map<String, String> renamedGroups);

    /** Sets a field of the layer's {@link AutoTiles}, as one step of the history. */
    void setLayerField(String label, String field, Value value);

    /**
     * A palette of the layer's tilesets.
     *
     * @param chosen gets each chosen block in the layer's rows, and whether it is to be added to the earlier ones
     */
    Node tilePicker(List<CellContent> marked, BiConsumer<Cells, Boolean> chosen);
}

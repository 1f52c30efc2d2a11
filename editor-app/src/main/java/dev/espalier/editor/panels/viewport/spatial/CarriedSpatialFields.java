package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Origin;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Point2D;

/** Takes the points, paths and areas that are measured in the level along with an entity that leaves that level. */
public final class CarriedSpatialFields {
    private static final int DECIMALS = 3;

    private final List<SpatialFigure> figures;

    private CarriedSpatialFields(List<SpatialFigure> figures) {
        this.figures = figures;
    }

    /** Reads the fields of an entity that has not moved yet. Call it on the UI thread. */
    public static CompletableFuture<CarriedSpatialFields> of(
            WorldSession session, ViewportMapping mapping, DraggedEntity before) {
        Point2D anchor = new Point2D(before.world().tx(), before.world().ty());
        SpatialFieldFinder finder =
                new SpatialFieldFinder(session.schema().getValue(), mapping, SpatialFieldChoices.keptIn(session));
        return session.call(new WorldGet(HandleBits.text(before.entity()))).thenApply(detail -> {
            List<SpatialFigure> figures = new ArrayList<>();
            detail.components().fields().forEach((name, component) -> {
                for (SpatialField field : finder.of(name)) {
                    // A single point that is only named like a place may be anything, such as a target that is unset.
                    if (field.origin() == Origin.LEVEL
                            && (field.declared() || field.figure().isList())) {
                        Value value = ValueTrees.at(component, field.slot().path());
                        if (value instanceof Value.Items || value instanceof Value.Struct) {
                            figures.add(new SpatialFigure(
                                    before.entity(), field, value, field.inCells(before.positionSpace(false)), anchor));
                        }
                    }
                }
            });
            return new CarriedSpatialFields(figures);
        });
    }

    /** The edits that put them around the entity as they were, now that it is at this point of its new scene. */
    public List<Edit> around(DraggedEntity after, Point2D place) {
        List<Edit> edits = new ArrayList<>();
        for (SpatialFigure old : figures) {
            SpatialField field = old.field();
            SpatialFigure carried = new SpatialFigure(
                    after.entity(), field, old.value(), field.inCells(after.positionSpace(false)), place);
            Point2D shift = place.subtract(Objects.requireNonNull(old.anchor()));
            List<Point2D> grips = old.grips();
            // The last grip of a rectangle or a circle is its middle, which moves all of it.
            for (int grip = field.figure().isList() ? 0 : grips.size() - 1; grip < grips.size(); grip++) {
                if (SpatialFigure.isFinite(grips.get(grip))) {
                    carried = carried.moved(grip, grips.get(grip).add(shift), DECIMALS);
                }
            }
            if (!carried.value().equals(old.value())) {
                edits.add(carried.edit());
            }
        }
        return edits;
    }
}

package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine with no hierarchy holds each transform in world space. This turns edits of one back into its parent's. */
final class FlatTransformEdits {
    private static final List<String> FIELDS = List.of("x", "y", "rotation", "scaleX", "scaleY");

    private FlatTransformEdits() {}

    static List<EntityChange> inParentSpace(SceneContents inFile, List<EntityChange> edits) {
        Map<String, double[]> poses = new HashMap<>();
        List<EntityChange> all = new ArrayList<>();
        for (EntityChange edit : edits) {
            Affine2D above = edit instanceof EntityChange.OfComponent inside
                            && inside.component().equals(TypeNames.TRANSFORM)
                    ? placeOfParent(inFile, edit.id())
                    : Affine2D.IDENTITY;
            Value written = edit instanceof EntityChange.ComponentAdded added
                    ? added.value()
                    : edit instanceof EntityChange.FieldChanged field && field.after() != null
                            ? Value.struct()
                                    .put(field.path().toString(), field.after())
                                    .build()
                            : Value.ofNull();
            if (above.equals(Affine2D.IDENTITY)
                    || above.determinant() == 0
                    || !(written instanceof Value.Struct fields)) {
                all.add(edit);
                continue;
            }
            double[] world = poses.computeIfAbsent(edit.id(), id -> composed(above, poseOf(inFile.item(id))));
            Arrays.setAll(world, i -> fields.get(FIELDS.get(i)) instanceof Num number ? number.asDouble() : world[i]);
            double[] local = composed(above.inverse(), world);
            for (int i = 0; i < local.length; i++) {
                all.add(new EntityChange.FieldChanged(
                        edit.id(),
                        TypeNames.TRANSFORM,
                        FieldPath.root().key(FIELDS.get(i)),
                        null,
                        Value.of((float) local[i] + 0f)));
            }
        }
        return all;
    }

    private static Affine2D placeOfParent(SceneContents inFile, String id) {
        Affine2D place = Affine2D.IDENTITY;
        EntityContents at = inFile.entities().get(id);
        while (at != null && (at = inFile.entities().get(at.parent())) != null) {
            place = affine(poseOf(at)).times(place);
        }
        return place;
    }

    private static double[] poseOf(@Nullable EntityContents item) {
        double[] pose = {0, 0, 0, 1, 1};
        if (item != null && item.components().get(TypeNames.TRANSFORM) instanceof Value.Struct own) {
            Arrays.setAll(pose, i -> own.get(FIELDS.get(i)) instanceof Num number ? number.asDouble() : pose[i]);
        }
        return pose;
    }

    /** As the loader has it: where the parents only move an entity, its mirror and its angle stay as they are. */
    private static double[] composed(Affine2D above, double[] pose) {
        Affine2D whole = above.times(affine(pose));
        return above.xx() == 1 && above.yy() == 1 && above.xy() == 0 && above.yx() == 0
                ? new double[] {whole.tx(), whole.ty(), pose[2], pose[3], pose[4]}
                : new double[] {whole.tx(), whole.ty(), whole.rotation(), whole.scaleX(), whole.scaleY()};
    }

    private static Affine2D affine(double[] pose) {
        return Affine2D.of(pose[0], pose[1], pose[2], pose[3], pose[4]);
    }
}

package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells the world from the user interface, which a game does not say. The world's camera is the one that draws a tile
 * map, or else the most entities, or else the most that is neither text nor a widget.
 */
@SuppressWarnings("EnumOrdinal") // The roles are declared from lowest to highest.
final class WorldCameraChooser {
    private static final DrawOwnerLog.Role[] ROLES = DrawOwnerLog.Role.values();

    private final List<DrawBatch> batches;

    /** For each batch and for each camera, the number of its shapes in each role. */
    private final int[][] counts;

    private final Map<DrawCamera, int[]> byCamera = new LinkedHashMap<>();

    WorldCameraChooser(List<DrawBatch> batches, DrawOwnerLog owners) {
        this.batches = batches;
        counts = new int[batches.size()][ROLES.length];
        for (int index = 0; index < counts.length; index++) {
            DrawBatch batch = batches.get(index);
            if (batch.layer() != Layer.NONE
                    && batch.camera().toWindow().inverse().isFinite()) {
                int[] ofCamera = byCamera.computeIfAbsent(batch.camera(), first -> new int[ROLES.length]);
                for (int shape = 0; shape < batch.shapes().count(); shape++) {
                    int role = owners.roleOf(batch.shapes().owner(shape)).ordinal();
                    counts[index][role]++;
                    ofCamera[role]++;
                }
            }
        }
    }

    /** Null if nothing shows. One that scales as the last frame's did is favoured, so that the choice does not flicker. */
    @Nullable
    DrawCamera choose(@Nullable DrawCamera earlier) {
        for (int role = ROLES.length - 1; role >= 0; role--) {
            DrawCamera best = null;
            int most = 0;
            for (Map.Entry<DrawCamera, int[]> each : byCamera.entrySet()) {
                boolean familiar = earlier != null
                        && earlier.toWindow().stretch()
                                == each.getKey().toWindow().stretch();
                int score = each.getValue()[role] * (familiar ? 2 : 1);
                if (score > most) {
                    most = score;
                    best = each.getKey();
                }
            }
            if (best != null) {
                return best;
            }
        }
        return null;
    }

    /** The batches, with those of the interface marked. What another camera draws behind the world is its backdrop. */
    List<DrawBatch> classify(DrawCamera world) {
        int lastOfWorld = -1;
        for (int index = 0; index < counts.length; index++) {
            if (batches.get(index).camera().equals(world) && !hasOnly(index, DrawOwnerLog.Role.WIDGET)) {
                lastOfWorld = index;
            }
        }
        List<DrawBatch> classified = new ArrayList<>(batches);
        for (int index = 0; index < counts.length; index++) {
            DrawBatch batch = batches.get(index);
            boolean ofInterface = batch.camera().equals(world)
                    ? hasOnly(index, DrawOwnerLog.Role.WIDGET)
                    : hasOnly(index, index > lastOfWorld ? DrawOwnerLog.Role.ENTITY : DrawOwnerLog.Role.TEXT);
            if (ofInterface && batch.layer() != Layer.NONE) {
                classified.set(index, batch.with(Layer.INTERFACE, batch.camera(), batch.scissor(), batch.shapes()));
            }
        }
        return classified;
    }

    /** Whether all of a batch's shapes have this role or an earlier one. */
    private boolean hasOnly(int batch, DrawOwnerLog.Role highest) {
        return Arrays.stream(counts[batch], highest.ordinal() + 1, ROLES.length).sum() == 0;
    }
}

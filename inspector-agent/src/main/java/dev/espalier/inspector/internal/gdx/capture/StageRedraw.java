package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a paused game's frame up to date. Only its stages are drawn again after an edit, so their batches are replaced. */
final class StageRedraw {
    /** A frame, with the stage of each of its batches. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Staged(DrawnFrame frame, int[] stages) {}

    private StageRedraw() {}

    /** 0 for null. It does not keep the stage alive. */
    static int idOf(@Nullable Object stage) {
        return System.identityHashCode(stage);
    }

    static Staged merge(Staged whole, Staged redrawn, Set<Integer> stages) {
        DrawnFrame frame = whole.frame();
        Map<Integer, Set<Layer>> layers = new HashMap<>();
        Map<Integer, DrawCamera> cameras = new HashMap<>();
        for (int index = 0; index < whole.stages().length; index++) {
            if (frame.batches().get(index).layer() != Layer.NONE) {
                cameras.putIfAbsent(
                        whole.stages()[index], frame.batches().get(index).camera());
            }
            layers.computeIfAbsent(whole.stages()[index], first -> EnumSet.noneOf(Layer.class))
                    .add(frame.batches().get(index).layer());
        }
        Map<Integer, List<DrawBatch>> byStage = new LinkedHashMap<>();
        for (int index = 0; index < redrawn.stages().length; index++) {
            DrawBatch batch = redrawn.frame().batches().get(index);
            int stage = redrawn.stages()[index];
            DrawnShapes shapes = batch.shapes().withOwnersShifted(frame.owners().size());
            if (stages.contains(stage)) {
                batch = throughOldViewport(batch, cameras.get(stage));
                byStage.computeIfAbsent(stage, first -> new ArrayList<>())
                        .add(batch.with(layerOf(batch, layers.get(stage)), batch.camera(), batch.scissor(), shapes));
            }
        }
        List<DrawBatch> batches = new ArrayList<>();
        int[] moved = new int[whole.stages().length + 1];
        for (int index = 0; index < whole.stages().length; index++) {
            int stage = whole.stages()[index];
            batches.addAll(
                    stages.contains(stage)
                            ? Objects.requireNonNullElse(byStage.remove(stage), List.of())
                            : List.of(frame.batches().get(index)));
            moved[index + 1] = batches.size();
        }
        byStage.values().forEach(batches::addAll);
        DrawnFrame merged = new DrawnFrame(
                frame.width(),
                frame.height(),
                frame.clearColor(),
                frame.camera(),
                batches,
                Stream.concat(frame.owners().stream(), redrawn.frame().owners().stream())
                        .toList(),
                frame.tileLayers().stream()
                        .map(layer -> layer.with(moved[layer.batch()], layer.camera(), layer.tint()))
                        .toList(),
                frame.unreplayed());
        return new Staged(merged, new int[0]);
    }

    /**
     * A stage is drawn again through its own viewport, which the game may not have applied, and perhaps in a window of
     * another size. It must stay where the rest of the frame has it.
     */
    private static DrawBatch throughOldViewport(DrawBatch batch, @Nullable DrawCamera before) {
        if (before == null
                || batch.layer() == Layer.NONE
                || before.viewport().equals(batch.camera().viewport())) {
            return batch;
        }
        Affine2D back = before.toWindow().times(batch.camera().toWindow().inverse());
        WindowBox scissor = batch.scissor();
        return batch.with(batch.layer(), before, scissor == null ? null : scissor.mapped(back), batch.shapes());
    }

    /** The stages alone do not show which is the world, so a stage that lay in one layer stays there. */
    private static Layer layerOf(DrawBatch batch, @Nullable Set<Layer> before) {
        return before != null && before.size() == 1 && batch.layer() != Layer.NONE
                ? before.iterator().next()
                : batch.layer();
    }
}

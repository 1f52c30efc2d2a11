package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Game;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.utils.ScissorStack;
import com.badlogic.gdx.utils.Array;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.reflect.internal.mapping.library.OpenBatches;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repairs what a frame that threw has left half done, so that the next one can draw. */
final class DrawingRecovery {
    private DrawingRecovery() {}

    /** @param interrupted the stage that was being drawn */
    static void recover(ApplicationListener game, List<GdxRoot> roots, @Nullable Stage interrupted) {
        List<Object> holders = new ArrayList<>(List.of(game));
        if (game instanceof Game screens && screens.getScreen() != null) {
            holders.add(screens.getScreen());
        }
        roots.forEach(root -> holders.add(root.owner()));
        OpenBatches batches = new OpenBatches();
        batches.include(holders);
        batches.endBegun();

        Array<?> scissors =
                (Array<?>) EngineReflection.get(EngineReflection.field(ScissorStack.class, "scissors"), null);
        while (scissors.size > 0) {
            ScissorStack.popScissors();
        }
        if (interrupted != null && interrupted.getRoot().isTransform()) {
            // Each group on the way down has given the batch its own transform.
            interrupted.getBatch().setTransformMatrix((Matrix4)
                    EngineReflection.get(EngineReflection.field(Group.class, "oldTransform"), interrupted.getRoot()));
        }
    }
}

package dev.espalier.editor.panels.viewport.model;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.effects.ParallaxShift;
import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.effects.SpriteCopies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.editor.panels.viewport.arrange.DrawableCopies;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.LevelEffects;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Turns a frame into the one that is drawn: at the animations' time, with parallax, and with some entities dimmed. */
public final class FramePresenter {
    public final BooleanProperty parallax = new SimpleBooleanProperty();
    public final AnimationClock clock;

    private final Runnable layOut;
    private List<TileLayerSummary.TileComponent> stored = List.of();
    private LevelEffects effects = LevelEffects.NONE;
    private Set<Long> dimmed = Set.of();
    private float dimming = 1;
    private Point2D middle = Point2D.ZERO;
    private long presentedAt;

    FramePresenter(Runnable layOut, Runnable redraw) {
        this.layOut = layOut;
        clock = new AnimationClock(redraw);
        parallax.addListener((property, before, now) -> layOut.run());
    }

    /** Multiplies the opacity of these entities' sprites and shapes. */
    public void dim(Set<Long> entities, double factor) {
        dimmed = entities;
        dimming = (float) factor;
        layOut.run();
    }

    LevelEffects effects() {
        return effects;
    }

    private boolean shifts() {
        return parallax.get() && !effects.parallax().isEmpty();
    }

    ViewportFrame present(ViewportFrame frame, ViewportCamera camera) {
        if (!stored.equals(frame.tiling().effects())) {
            effects = LevelEffects.of(frame.tiling());
        }
        stored = frame.tiling().effects();
        middle = new Point2D(camera.x(), camera.y());
        presentedAt = clock.millis();
        if (!shifts() && dimmed.isEmpty() && effects.animations().isEmpty()) {
            return frame;
        }
        List<LevelNode> nodes = new ArrayList<>(frame.nodes());
        @Nullable Affine2D[] shifts = new Affine2D[nodes.size()];
        for (int i = 0; i < nodes.size(); i++) {
            LevelNode node = nodes.get(i);
            LayerParallax own = shifts() ? effects.parallax().get(node.entity()) : null;
            shifts[i] = own != null
                    ? ParallaxShift.of(own, frame.above(node), camera.x(), camera.y())
                    : node.parent() < 0 ? null : shifts[node.parent()];
            nodes.set(i, present(node, shifts[i]));
        }
        return frame.with(nodes, frame.dots());
    }

    private LevelNode present(LevelNode node, @Nullable Affine2D shift) {
        Sprite sprite = node.sprite();
        Shape shape = node.shape();
        ShownFrame<SpriteFrames.Frame> shown =
                ShownFrame.at(effects.animations().get(node.entity()), presentedAt);
        boolean faint = dimmed.contains(node.entity());
        if (sprite != null && (shown != null || faint)) {
            sprite = shown == null ? SpriteCopies.of(sprite) : SpriteCopies.showing(sprite, shown.frame());
            sprite.opacity *= faint ? dimming : 1;
        }
        if (shape != null && faint) {
            shape = DrawableCopies.reshaped(shape, shape.width, shape.height, shape.points);
            shape.opacity *= dimming;
        }
        return shown == null && !faint && shift == null
                ? node
                : node.with(
                        shift == null ? node.world() : shift.times(node.world()),
                        node.pose(),
                        sprite,
                        shape,
                        node.mapped());
    }

    /** Begins a drawing: lays the frame out again if it is out of date, and asks for the next frame of what is in view. */
    void advance(FrameLayout drawing, ViewportCamera camera) {
        clock.advance();
        boolean stale = shifts() && !middle.equals(new Point2D(camera.x(), camera.y()));
        BoundingRect view = camera.visible(0);
        for (ViewportFigure figure : effects.animations().isEmpty() ? List.<ViewportFigure>of() : drawing.figures()) {
            if (figure instanceof ViewportFigure.OfSprite && figure.bounds().touches(view)) {
                SpriteFrames animation =
                        effects.animations().get(drawing.node(figure.node()).entity());
                ShownFrame<SpriteFrames.Frame> now = ShownFrame.at(animation, clock.millis());
                if (now != null) {
                    stale |= !now.equals(ShownFrame.at(animation, presentedAt));
                    clock.redrawAt(now.until());
                }
            }
        }
        if (stale) {
            layOut.run();
        }
    }
}

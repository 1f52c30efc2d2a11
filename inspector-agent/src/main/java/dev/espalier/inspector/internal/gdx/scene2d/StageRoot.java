package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.ImageButton;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton;
import com.badlogic.gdx.utils.Array;
import dev.espalier.inspector.internal.gdx.entities.GdxEntity;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stage in use. Its root group is the root entity. */
final class StageRoot extends GdxRoot {
    /** A font's markup: a colour by number, the end of a colour, or a colour by name that is ended later. */
    private static final Pattern COLOUR_TAG = Pattern.compile("\\[(?:#\\p{XDigit}+)?]|\\[[A-Z_]+](?=.*\\[])");

    StageRoot(Stage stage) {
        super(stage, stage.getRoot());
    }

    /** Whether an actor is the root group or lies below it. */
    boolean holds(Actor actor) {
        Actor at = actor;
        while (at != null && at != top()) {
            at = at.getParent();
        }
        return at != null;
    }

    @Override
    protected @Nullable Object parentOf(Object actor) {
        return actor == top() ? null : ((Actor) actor).getParent();
    }

    @Override
    protected void eachChild(Object actor, Consumer<Object> visitor) {
        if (actor instanceof Group group) {
            // The array's own iterators are shared with the game.
            Array<Actor> children = group.getChildren();
            for (int i = 0; i < children.size; i++) {
                if (children.get(i).getParent() == group) {
                    visitor.accept(children.get(i));
                }
            }
        }
    }

    @Override
    protected @Nullable String nameOf(Object actor) {
        return ActorComponents.nameOf((Actor) actor);
    }

    @Override
    protected boolean rename(Object actor, @Nullable String name) {
        ((Actor) actor).setName(name);
        return true;
    }

    @Override
    protected String labelOf(Object actor) {
        String kind = GdxLabels.shortName((actor == top() ? owner() : actor).getClass());
        Object shown = actor instanceof TextButton button ? button.getLabel() : actor;
        return shown instanceof Label label
                ? GdxLabels.label(
                        COLOUR_TAG.matcher(ActorComponents.textOf(label)).replaceAll(""), kind)
                : GdxLabels.labelOf(actor instanceof ImageButton button ? button.getImage() : actor, kind);
    }

    @Override
    public void permitRemoval(Object actor) {
        if (actor == top()) {
            throw refusal(
                    "a stage cannot be deleted, since the game goes on drawing it; hide it, or delete its actors");
        }
        ActorPlacement.permitLeaving((Actor) actor);
    }

    @Override
    protected void move(GdxEntity entity, @Nullable Object parent, @Nullable Object next) {
        ActorPlacement.move((Actor) entity.object(), parent, (Actor) next, entity.formerPlaces);
    }
}

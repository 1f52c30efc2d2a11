package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.ui.Cell;
import com.badlogic.gdx.scenes.scene2d.ui.Container;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.SplitPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Tree;
import com.badlogic.gdx.scenes.scene2d.utils.Layout;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves actors between groups, several kinds of which keep their own record of their children. */
@SuppressWarnings("deprecation") // A scroll pane of the older releases has only getWidget and setWidget.
final class ActorPlacement {
    private ActorPlacement() {}

    /** Throws unless the actor can leave its parent, and later return to the same place in it. */
    static void permitLeaving(Actor actor) {
        refuseIfFixed(actor.getParent());
    }

    private static void refuseIfFixed(@Nullable Group group) {
        if (group instanceof SplitPane || group instanceof Tree) {
            throw GdxRoot.refusal("a " + GdxLabels.shortName(group.getClass())
                    + " keeps its own record of its children, so they cannot be added or taken out; hide one instead");
        }
    }

    /**
     * As {@link GdxRoot#move}.
     *
     * @param cells the table cells that the actor has left, which it takes again when it returns to their table
     */
    static void move(Actor actor, @Nullable Object target, @Nullable Actor next, List<Object> cells) {
        if (target == null) {
            leave(actor, cells);
            return;
        }
        if (!(target instanceof Group parent)) {
            throw GdxRoot.refusal(
                    "only a Group can hold an actor, and this is a " + GdxLabels.shortName(target.getClass()));
        }
        Group old = actor.getParent();
        if (old != parent) {
            permitLeaving(actor);
            permitEntering(parent);
            int oldIndex = actor.getZIndex();
            try {
                leave(actor, cells);
                enter(actor, parent, cells);
            } catch (RuntimeException e) {
                // A game's own group may refuse a child.
                if (old != null && actor.getParent() != old) {
                    leave(actor, cells);
                    enter(actor, old, cells);
                    setIndex(actor, old, oldIndex);
                }
                throw e;
            }
        }
        order(actor, parent, next);
    }

    private static void permitEntering(Group parent) {
        refuseIfFixed(parent);
        if ((parent instanceof Container || parent instanceof ScrollPane) && parent.getChildren().size > 0) {
            throw GdxRoot.refusal(
                    "a " + GdxLabels.shortName(parent.getClass()) + " holds one actor, and has one already");
        }
    }

    private static void leave(Actor actor, List<Object> cells) {
        Group parent = actor.getParent();
        Cell<?> cell = parent instanceof Table table ? table.getCell(actor) : null;
        if (cell != null) {
            cells.add(cell);
        }
        // Actor.remove is where a game frees what an actor owns, which undo could not bring back.
        if (parent != null) {
            parent.removeActor(actor);
        }
    }

    @SuppressWarnings("unchecked") // A container's type argument is not known at run time.
    private static void enter(Actor actor, Group parent, List<Object> cells) {
        Cell<?> cell = parent instanceof Table table ? takeCell(table, cells) : null;
        if (cell != null) {
            cell.setActor(actor);
        } else if (parent instanceof Container<?> container) {
            ((Container<Actor>) container).setActor(actor);
        } else if (parent instanceof ScrollPane pane) {
            pane.setWidget(actor);
        } else {
            parent.addActor(actor);
        }
    }

    /** Cells are pooled, so one that the actor has left may by now be another table's, or another actor's. */
    private static @Nullable Cell<?> takeCell(Table table, List<Object> cells) {
        for (int i = cells.size() - 1; i >= 0; i--) {
            Cell<?> cell = (Cell<?>) cells.get(i);
            if (cell.getActor() == null && table.getCells().contains(cell, true)) {
                cells.remove(i);
                return cell;
            }
        }
        return null;
    }

    private static void order(Actor actor, Group parent, @Nullable Actor next) {
        int now = actor.getZIndex();
        int before = next == null ? parent.getChildren().size : next.getZIndex();
        setIndex(actor, parent, before > now ? before - 1 : before);
    }

    /** Does what {@code setZIndex} does, whose return type differs between releases. */
    private static void setIndex(Actor actor, Group parent, int index) {
        int now = actor.getZIndex();
        if (index != now) {
            parent.getChildren().insert(index, parent.getChildren().removeIndex(now));
            if (parent instanceof Layout layout) {
                layout.invalidateHierarchy();
            }
        }
    }
}

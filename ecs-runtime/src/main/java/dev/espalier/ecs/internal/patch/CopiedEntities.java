package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.model.CopyScope;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entities last copied in a world with no hierarchy, kept in that world as objects. Unlike an archive, these copies
 * still share the game's textures and sounds, so they can be pasted whole.
 */
public final class CopiedEntities implements Tombstones.Tombstone {
    private static final String KEY = "clipboard";
    private static final int BYTES_A_COMPONENT = 128;

    private record Copy(long original, @Nullable String name, List<Journal.Held> components) {}

    private final String token;
    private final List<Copy> copies = new ArrayList<>();
    private int weight;

    private CopiedEntities(String token) {
        this.token = token;
    }

    /** Replaces the world's earlier copies, and gives the token that pastes these. */
    public static String copy(WorldAccess world, List<String> entities) {
        CopiedEntities copied = new CopiedEntities(world.tombstones().newToken());
        CopyScope together = new CopyScope(LongUnaryOperator.identity());
        for (String text : entities) {
            long entity = Lookup.entity(world, text);
            List<Journal.Held> components =
                    Duplicator.copyComponents(world, entity, together, UnaryOperator.identity());
            HeapBudget.charge((long) BYTES_A_COMPONENT * components.size());
            copied.copies.add(new Copy(entity, world.tree().name(entity), components));
            copied.weight += 1 + components.size();
        }
        world.tombstones().keep(KEY, copied);
        return copied.token;
    }

    /** Adds new copies, among which references are relinked, and gives their handles. */
    public static List<String> paste(WorldAccess world, String token) {
        if (!(world.tombstones().peek(KEY) instanceof CopiedEntities copied) || !copied.token.equals(token)) {
            throw new EcsException(EcsException.Reason.EXPIRED, "the game no longer keeps that copy; copy again");
        }
        List<String> pasted = new ArrayList<>();
        Journal.transact(world, journal -> copied.paste(journal, pasted));
        return pasted;
    }

    private void paste(Journal journal, List<String> pasted) {
        // By slot, since a reference that is an id says nothing of the generation that it was copied in.
        Map<Integer, Long> fresh = new HashMap<>();
        copies.forEach(copy -> fresh.put(Handles.index(copy.original()), journal.create()));
        LongUnaryOperator relink = new CopyScope(target -> fresh.getOrDefault(
                Handles.index(target), journal.world().entities().isAlive(target) ? target : Handles.NONE));
        for (Copy copy : copies) {
            long entity = relink.applyAsLong(copy.original());
            journal.rename(entity, Duplicator.freeName(journal.world().tree(), Handles.NONE, copy.name()));
            for (Journal.Held held : copy.components()) {
                journal.swap(entity, held.copy(relink));
            }
            pasted.add(Handles.text(entity));
        }
    }

    @Override
    public int weight() {
        return weight;
    }

    @Override
    public void expire() {}
}

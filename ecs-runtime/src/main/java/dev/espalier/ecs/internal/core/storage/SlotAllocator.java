package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Allocates entity handles. A slot's generation increases when its entity dies, so a stale handle never matches. */
public final class SlotAllocator {
    private static final int RETIRED = 0;

    private final SlotBitmap alive = new SlotBitmap();
    private final SlotBitmap buried = new SlotBitmap();
    private final SlotLimits limits;
    private final HookQueue signals;
    private final int lastGeneration;
    private int[] generations;
    private int[] free = new int[16];
    private int freeCount;
    private int used;
    private int count;
    private long deaths;
    private @Nullable LiveSlotSet followed;
    private @Nullable SlotGroups groups;
    private @Nullable PassGuard passes;
    private boolean iterated;
    private long deathsBeforePasses;

    /** Dead slots that are not to be reused yet: reserved ones, and those that were freed during a pass. */
    private final SlotBitmap held = new SlotBitmap();

    private int[] freedInPass = new int[16];
    private int freedInPassCount;

    /** Set only while the game's drawing is being captured. See {@link #noteLookup}. */
    public @Nullable LongConsumer lookups;

    public SlotAllocator(SlotLimits limits, HookQueue signals) {
        this.limits = limits;
        this.signals = signals;
        lastGeneration = limits.lastGeneration();
        generations = new int[Math.min(limits.capacity(), limits.maxSlots())];
    }

    /** A component of this slot's entity is being handed to the game, which may go on to draw it. */
    public void noteLookup(int slot) {
        LongConsumer listener = lookups;
        if (listener != null && slot >= 0 && slot < used) {
            listener.accept(handle(slot));
        }
    }

    public void guardBy(PassGuard guard) {
        passes = guard;
    }

    /** While a pass is open no slot is reused, so that its cursor never shows another entity than the one it was at. */
    public void setIterated(boolean now) {
        deathsBeforePasses = iterated ? deathsBeforePasses : deaths;
        iterated = now;
        for (int i = 0; !now && i < freedInPassCount; i++) {
            held.clear(freedInPass[i]);
            push(freedInPass[i]);
        }
        freedInPassCount = now ? freedInPassCount : 0;
    }

    /** The handle of the entity that a pass is at, which may have been destroyed there. */
    public long handleInPass(int slot) {
        if (deaths == deathsBeforePasses || alive.get(slot)) {
            return handle(slot);
        }
        return HandleBits.of(slot, generations[slot] == RETIRED ? lastGeneration : generations[slot] - 1);
    }

    public SlotLimits limits() {
        return limits;
    }

    public HookQueue signals() {
        return signals;
    }

    public boolean isFull() {
        return freeCount == 0 && used == limits.maxSlots() && (groups == null || groups.isEmpty());
    }

    /** Removes destroyed entities from this set from now on, instead of from the previous set. */
    public LiveSlotSet follow(long[] words) {
        if (followed != null) {
            followed.drop();
        }
        followed = new LiveSlotSet(this, words);
        return followed;
    }

    long deaths() {
        return deaths;
    }

    public SlotBitmap alive() {
        return alive;
    }

    public int count() {
        return count;
    }

    /** No entity has ever been in this slot or a later one. */
    public int limit() {
        return used;
    }

    public boolean isAlive(long handle) {
        return isCurrent(handle) && alive.get((int) handle);
    }

    /** Whether the generation matches. For a slot that holds a component, that means alive. */
    public boolean isCurrent(long handle) {
        int slot = (int) handle;
        int[] all = generations;
        return slot >= 0 && slot < all.length && all[slot] == (int) (handle >>> 32);
    }

    /** The slot of a live entity. */
    public int require(long handle) {
        if (!isAlive(handle)) {
            throw signals.violation(whyNotAlive(handle));
        }
        return (int) handle;
    }

    public EcsException whyNotAlive(long handle) {
        return isCurrent(handle) && held.get((int) handle)
                ? new EcsException(
                        Reason.NO_SUCH_ENTITY,
                        "entity " + HandleBits.text(handle)
                                + " is provisional until world.deferred() is applied; record this call there too")
                : notAlive(handle);
    }

    public static EcsException notAlive(long handle) {
        boolean provisional = handle != HandleBits.NONE && HandleBits.generation(handle) == 0;
        return new EcsException(
                Reason.NO_SUCH_ENTITY,
                provisional
                        ? "entity " + HandleBits.text(handle)
                                + " is provisional; use it only in the command buffer that"
                                + " made it, or resolve it once that is applied"
                        : "entity " + HandleBits.text(handle)
                                + " is not alive; check isAlive on a handle that you keep");
    }

    public long handle(int slot) {
        return HandleBits.of(slot, generations[slot]);
    }

    /** The handle in a slot that a search gave, or none for -1. */
    public long handleOrNone(int slot) {
        return slot < 0 ? HandleBits.NONE : handle(slot);
    }

    public int create() {
        return enter(freeCount > 0 ? free[--freeCount] : fresh());
    }

    private int enter(int slot) {
        alive.set(slot);
        count++;
        if (iterated) {
            Objects.requireNonNull(passes).created(slot);
        }
        return slot;
    }

    /** Takes the handle of an entity that is yet to be created. */
    public long reserve() {
        int slot = freeCount > 0 ? free[--freeCount] : fresh();
        held.set(slot);
        return handle(slot);
    }

    /** Makes a reserved handle alive, and says whether it still was reserved. */
    public boolean activate(long handle) {
        boolean reserved = isCurrent(handle) && held.remove((int) handle);
        if (reserved) {
            enter((int) handle);
        }
        return reserved;
    }

    /** Gives a reserved handle up. It is stale from then on. */
    public void cancel(long handle) {
        if (isCurrent(handle) && held.remove((int) handle)) {
            age((int) handle);
            push((int) handle);
        }
    }

    /** As {@link #create}, but among the slots of this group, which takes them a word at a time and keeps them. */
    public int createIn(Object group) {
        SlotGroups all = groups == null ? new SlotGroups() : groups;
        groups = all;
        int slot = all.take(group);
        if (slot < 0 && used < limits.maxSlots()) {
            slot = fresh();
            all.claim(slot, group);
            while ((used & 63) != 0 && used < limits.maxSlots()) {
                all.give(fresh());
            }
        } else if (slot < 0) {
            return create();
        }
        return enter(slot);
    }

    private int fresh() {
        if (used == generations.length) {
            if (used == limits.maxSlots() && groups != null && !groups.isEmpty()) {
                return groups.takeAny();
            }
            if (isFull()) {
                throw signals.violation(
                        Reason.TOO_LARGE,
                        "the world is full: all its " + used + " slots are in use, retired or held for undo; use"
                                + " tryCreate, or build it with more handle bits");
            }
            generations = Arrays.copyOf(generations, Math.min(limits.maxSlots(), used + Math.max(64, used / 2)));
        }
        generations[used] = 1;
        return used++;
    }

    /** Rolls back the newest create. */
    public void uncreate(int slot) {
        leave(slot >>> 6, 1L << slot);
        if (slot == used - 1 && generations[slot] == 1 && freeCount == 0) {
            generations[--used] = RETIRED;
        } else {
            push(slot);
        }
    }

    public void destroy(int slot) {
        kill(slot);
        if (!iterated) {
            push(slot);
            return;
        }
        if (freedInPassCount == freedInPass.length) {
            freedInPass = Arrays.copyOf(freedInPass, 2 * freedInPassCount);
        }
        freedInPass[freedInPassCount++] = slot;
        held.set(slot);
    }

    public void bury(int slot) {
        kill(slot);
        buried.set(slot);
    }

    /** Whether this is the handle of a dead entity that {@link #revive} may yet bring back. */
    public boolean isBuried(long handle) {
        return buried.get((int) handle) && generations[(int) handle] == HandleBits.generation(handle) + 1;
    }

    public void revive(long handle) {
        int slot = (int) handle;
        buried.clear(slot);
        generations[slot] = HandleBits.generation(handle);
        enter(slot);
    }

    public void release(int slot) {
        buried.clear(slot);
        push(slot);
    }

    private void kill(int slot) {
        leave(slot >>> 6, 1L << slot);
        age(slot);
    }

    /** Destroys some live slots of one word, so that the lowest is reused first. */
    public void destroyWord(int word, long slots) {
        leave(word, slots);
        for (long rest = slots; rest != 0; rest &= ~Long.highestOneBit(rest)) {
            int slot = (word << 6) + 63 - Long.numberOfLeadingZeros(rest);
            age(slot);
            push(slot);
        }
    }

    private void leave(int word, long slots) {
        alive.clearWord(word, slots);
        count -= Long.bitCount(slots);
        deaths++;
        if (followed != null) {
            followed.died(word, slots);
        }
    }

    private void age(int slot) {
        generations[slot] = generations[slot] == lastGeneration ? RETIRED : generations[slot] + 1;
    }

    private void push(int slot) {
        if (generations[slot] == RETIRED || (groups != null && groups.give(slot))) {
            return;
        }
        if (freeCount == free.length) {
            free = Arrays.copyOf(free, (int) Math.min(generations.length, Math.max(16, freeCount * 8L)));
        }
        free[freeCount++] = slot;
    }

    /** Destroys every entity, so that the lowest slots are reused first. Nothing may be buried. */
    public void destroyAll() {
        groups = null;
        freeCount = 0;
        for (int slot = used - 1; slot >= 0; slot--) {
            if (alive.get(slot)) {
                kill(slot);
            } else if (held.remove(slot)) {
                age(slot);
            }
            push(slot);
        }
    }

    public SlotTable table() {
        int[] apart = IntStream.concat(
                        Arrays.stream(groups == null ? new int[0] : groups.free()),
                        IntStream.concat(buried.stream(), held.stream()).filter(slot -> generations[slot] != RETIRED))
                .toArray();
        int[] all = Arrays.copyOf(apart, apart.length + freeCount);
        System.arraycopy(free, 0, all, apart.length, freeCount);
        return new SlotTable(Arrays.copyOf(generations, used), all);
    }

    /** Replaces the whole state, if the table is valid. Nothing may be buried. */
    public void load(SlotTable table) {
        int[] loaded = table.generations();
        if (loaded.length > limits.maxSlots()
                || Arrays.stream(loaded).anyMatch(each -> Integer.compareUnsigned(each, lastGeneration) > 0)) {
            throw new EcsException(
                    Reason.TOO_LARGE,
                    "the archive's handles do not fit this world's " + limits.indexBits() + " index bits and "
                            + limits.generationBits() + " generation bits; graft it instead");
        }
        SlotBitmap listed = new SlotBitmap();
        for (int slot : table.free()) {
            if (slot < 0 || slot >= loaded.length || listed.get(slot) || loaded[slot] == RETIRED) {
                throw new EcsException(
                        Reason.BAD_ARCHIVE, "the free list names slot " + slot + ", which cannot be free");
            }
            listed.set(slot);
        }
        generations = Arrays.copyOf(loaded, Math.max(generations.length, loaded.length));
        used = loaded.length;
        groups = null;
        free = table.free().clone();
        freeCount = free.length;
        alive.clearAll();
        held.clearAll();
        freedInPassCount = 0;
        count = 0;
        for (int first = 0; first < used; first += Long.SIZE) {
            long live = 0;
            for (int slot = first; slot < Math.min(used, first + Long.SIZE); slot++) {
                live |= loaded[slot] == RETIRED ? 0 : 1L << slot;
            }
            live &= ~listed.word(first >>> 6);
            if (live != 0) {
                alive.setWord(first >>> 6, live);
                count += Long.bitCount(live);
            }
        }
    }
}

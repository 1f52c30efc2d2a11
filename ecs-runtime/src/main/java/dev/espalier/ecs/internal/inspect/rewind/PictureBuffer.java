package dev.espalier.ecs.internal.inspect.rewind;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The pictures of a recording, in order. They take far more memory than ticks, so they are thinned out with age, and
 * the whole recording keeps some. For the recorder's thread.
 */
final class PictureBuffer {
    private final List<RecordedPicture> pictures = new ArrayList<>();
    private long weight;

    long weight() {
        return weight;
    }

    List<RecordedPicture> pictures() {
        return List.copyOf(pictures);
    }

    /** A picture that stays the same from one tick to the next is kept once. */
    void add(long tick, byte[] png) {
        add(new RecordedPicture(tick, tick, png));
    }

    void add(RecordedPicture added) {
        dropAfter(added.first() - 1);
        int end = pictures.size() - 1;
        RecordedPicture before = end < 0 ? null : pictures.get(end);
        if (before != null && before.last() == added.first() - 1 && Arrays.equals(before.png(), added.png())) {
            pictures.set(end, new RecordedPicture(before.first(), added.last(), before.png()));
        } else {
            pictures.add(added);
            weight += added.heapBytes();
        }
    }

    void dropAfter(long tick) {
        for (int end = pictures.size() - 1; end >= 0 && pictures.get(end).last() > tick; end--) {
            RecordedPicture picture = pictures.get(end);
            if (picture.first() > tick) {
                remove(end);
            } else {
                pictures.set(end, new RecordedPicture(picture.first(), tick, picture.png()));
            }
        }
    }

    void dropBefore(long tick) {
        while (!pictures.isEmpty() && pictures.get(0).last() < tick) {
            remove(0);
        }
    }

    /** Removes pictures until the rest fit, each time the one that leaves the smallest gap for its age. */
    void thinTo(long bytes) {
        while (weight > bytes && !pictures.isEmpty()) {
            long newest = pictures.get(pictures.size() - 1).last();
            int best = 0;
            double smallest = Double.MAX_VALUE;
            for (int i = 1; i < pictures.size() - 1; i++) {
                long gap = pictures.get(i + 1).first() - pictures.get(i - 1).last();
                double share = (double) gap / (newest - pictures.get(i).last());
                if (share < smallest) {
                    smallest = share;
                    best = i;
                }
            }
            remove(best);
        }
    }

    private void remove(int index) {
        weight -= pictures.remove(index).heapBytes();
    }
}

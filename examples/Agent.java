import java.io.IOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Predicate;

/**
 * A small Bounty agent. It walks to the nearest cell that shows something new, fetches the gold,
 * and goes home. It has no idea of tools, boats or rafts: that is your part.
 */
public final class Agent {
    /** A place on the map, counted from the start, which faces north. */
    private record Cell(int east, int north) {}

    /** Where the agent stands, and the step that it would take. */
    private record Pose(Cell cell, int east, int north) {
        Cell at(int ahead, int right) {
            return new Cell(
                    cell.east + ahead * east + right * north,
                    cell.north + ahead * north - right * east);
        }

        Pose after(char action) {
            return switch (action) {
                case 'L' -> new Pose(cell, -north, east);
                case 'R' -> new Pose(cell, north, -east);
                default -> new Pose(at(1, 0), east, north);
            };
        }
    }

    private static final Cell HOME = new Cell(0, 0);
    private static final String WALKABLE = " akdoOg$";
    private static final String GOLD = "g$";
    private static final int VIEW_BYTES = 24;

    private final Map<Cell, Character> known = new HashMap<>(Map.of(HOME, ' '));
    private Pose pose = new Pose(HOME, 0, 1);
    private boolean hasGold = false;

    private Agent() {}

    /** Adds a view to the map. It is sent far row first, without the agent's own cell. */
    private void see(byte[] view) {
        int next = 0;
        for (int ahead = 2; ahead >= -2; ahead--) {
            for (int right = -2; right <= 2; right++) {
                if (ahead != 0 || right != 0) {
                    known.put(pose.at(ahead, right), (char) view[next++]);
                }
            }
        }
    }

    private boolean holds(Cell cell, String symbols) {
        return symbols.indexOf(known.getOrDefault(cell, '?')) >= 0;
    }

    private boolean showsSomethingNew(Cell cell) {
        for (int east = -2; east <= 2; east++) {
            for (int north = -2; north <= 2; north++) {
                if (!known.containsKey(new Cell(cell.east + east, cell.north + north))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns the fewest actions that reach a goal on foot, or none if there is no way. */
    private String route(Predicate<Cell> isGoal) {
        Map<Pose, String> routes = new HashMap<>(Map.of(pose, ""));
        Queue<Pose> queue = new ArrayDeque<>(routes.keySet());
        while (!queue.isEmpty()) {
            Pose from = queue.remove();
            if (isGoal.test(from.cell)) {
                return routes.get(from);
            }
            for (char action : "FLR".toCharArray()) {
                Pose to = from.after(action);
                if (holds(to.cell, WALKABLE) && !routes.containsKey(to)) {
                    routes.put(to, routes.get(from) + action);
                    queue.add(to);
                }
            }
        }
        return "";
    }

    private char choose() {
        String actions = route(hasGold ? HOME::equals : cell -> holds(cell, GOLD));
        if (actions.isEmpty()) {
            actions = route(this::showsSomethingNew);
        }
        if (actions.isEmpty()) {
            System.err.println("I cannot walk to the gold.");
            System.exit(1);
        }
        pose = pose.after(actions.charAt(0));
        hasGold |= holds(pose.cell, GOLD);
        return actions.charAt(0);
    }

    public static void main(String[] args) throws IOException {
        if (args.length != 2 || !args[0].equals("-p")) {
            System.err.println("usage: java Agent -p PORT");
            System.exit(2);
        }
        Agent agent = new Agent();
        try (Socket link = new Socket("127.0.0.1", Integer.parseInt(args[1]))) {
            link.setTcpNoDelay(true);
            byte[] view = new byte[VIEW_BYTES];
            while (link.getInputStream().readNBytes(view, 0, VIEW_BYTES) == VIEW_BYTES) {
                agent.see(view);
                link.getOutputStream().write(agent.choose());
            }
        }
    }
}

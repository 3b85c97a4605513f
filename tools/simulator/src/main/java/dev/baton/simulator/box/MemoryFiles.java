package dev.baton.simulator.box;

import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Places;
import dev.baton.agent.port.Places.Seen;
import dev.baton.bundle.contract.model.Spec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stand-in for a file system. A link leads nowhere, and nothing is mounted. */
public final class MemoryFiles {
  private final NavigableMap<String, Node> nodes = new TreeMap<>();
  private final Set<String> denied = new HashSet<>();
  private final Recorder recorder;
  private int inodes;

  /** All of it, as data. */
  record Image(Map<String, Node> nodes, int inodes) {}

  record Node(Places.Type type, int inode, String content, int mode, @Nullable String mark) {
    Node marked(@Nullable String uid) {
      return new Node(type, inode, content, mode, uid);
    }

    Seen at(String path) {
      return new Seen(type, path, mark + ":" + inode, mode);
    }
  }

  MemoryFiles(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Every path, with the parents that were made on the way and anything left staged. */
  public List<String> paths() {
    return List.copyOf(nodes.keySet());
  }

  public boolean exists(String path) {
    return nodes.containsKey(path);
  }

  public Optional<String> content(String path) {
    return node(path).filter(it -> it.type() == Places.Type.FILE).map(Node::content);
  }

  /** The uid that it is marked with. */
  public Optional<String> mark(String path) {
    return node(path).map(Node::mark);
  }

  /** Writes a file as a person's editor does: a new, unmarked one takes the path. */
  public void write(String path, String content) {
    put(path, Places.Type.FILE, content, node(path).map(Node::mode).orElse(0644), null);
  }

  /** Puts an empty, unmarked directory in the place of whatever is there. */
  public void makeDirectory(String path) {
    put(path, Places.Type.DIRECTORY, "", 0755, null);
  }

  public void link(String path) {
    put(path, Places.Type.LINK, "", 0777, null);
  }

  public void chmod(String path, int mode) {
    Node node = existing(path);
    nodes.put(path, new Node(node.type(), node.inode(), node.content(), mode, node.mark()));
  }

  /** Deletes as a person would, with no event. */
  public void delete(String path) {
    tree(path).forEach(nodes::remove);
  }

  /** Makes the removal of a path, and of any directory around it, fail or work again. */
  public void denyRemoval(String path, boolean deny) {
    if (deny) {
      denied.add(path);
    } else {
      denied.remove(path);
    }
  }

  Image save() {
    return new Image(new TreeMap<>(nodes), inodes);
  }

  void load(Image image) {
    nodes.putAll(image.nodes());
    inodes = image.inodes();
  }

  Places port(Life life) {
    return new Port(life);
  }

  private Optional<Node> node(String path) {
    return Optional.ofNullable(nodes.get(path));
  }

  private Node existing(String path) {
    return node(path).orElseThrow(() -> new MachineFailure("no such file or directory"));
  }

  private List<String> tree(String path) {
    return Stream.concat(
            Stream.of(path).filter(nodes::containsKey),
            nodes.subMap(path + "/", path + "0").keySet().stream())
        .toList();
  }

  private Node put(String path, Places.Type type, String content, int mode, @Nullable String mark) {
    for (int end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1)) {
      Node parent =
          nodes.computeIfAbsent(
              path.substring(0, end),
              unused -> new Node(Places.Type.DIRECTORY, ++inodes, "", 0755, null));
      if (parent.type() != Places.Type.DIRECTORY) {
        throw new MachineFailure("not a directory");
      }
    }
    delete(path);
    Node node = new Node(type, ++inodes, content, mode, mark);
    nodes.put(path, node);
    return node;
  }

  private static String staged(String uid, String path) {
    return path.substring(0, path.lastIndexOf('/')) + "/.baton-" + uid;
  }

  private final class Port implements Places {
    private final Life life;

    Port(Life life) {
      this.life = life;
    }

    @Override
    public Seen look(String path) {
      return life.call(
          "look " + path,
          false,
          () ->
              node(path).map(it -> it.at(path)).orElse(new Seen(Places.Type.NOTHING, path, "", 0)));
    }

    @Override
    public boolean holds(String path, String content) {
      return life.call("read " + path, false, () -> existing(path).content().equals(content));
    }

    @Override
    public Seen stage(String uid, Spec spec) {
      String path = spec.place().orElseThrow();
      return life.call(
          "stage " + path,
          true,
          () -> {
            if (spec instanceof Spec.File file) {
              return put(staged(uid, path), Places.Type.FILE, file.content(), file.mode(), uid)
                  .at(path);
            }
            int mode = Objects.requireNonNullElse(((Spec.Directory) spec).mode(), 0755);
            return put(staged(uid, path), Places.Type.DIRECTORY, "", mode, uid).at(path);
          });
    }

    @Override
    public void publish(String uid, String path, boolean replace) {
      life.change(
          "publish " + path,
          () -> {
            boolean taken = exists(path);
            if (taken && (!replace || existing(path).type() == Places.Type.DIRECTORY)) {
              throw new MachineFailure("something is already there");
            }
            nodes.put(path, existing(staged(uid, path)));
            nodes.remove(staged(uid, path));
            recorder.record(taken ? BoxEvent.What.REPLACED : BoxEvent.What.CREATED, path, uid);
          });
    }

    @Override
    public void unstage(String uid, String path) {
      life.change("unstage " + path, () -> delete(staged(uid, path)));
    }

    @Override
    public Seen mark(String uid, String path) {
      return life.call(
          "mark " + path,
          true,
          () -> {
            nodes.put(path, existing(path).marked(uid));
            recorder.record(BoxEvent.What.ADOPTED, path, uid);
            return existing(path).at(path);
          });
    }

    @Override
    public void unmark(String path) {
      life.change("unmark " + path, () -> nodes.put(path, existing(path).marked(null)));
    }

    @Override
    public void setMode(String path, int mode) {
      life.change("chmod " + path, () -> chmod(path, mode));
    }

    @Override
    public void remove(Seen seen) {
      String path = seen.real();
      life.change(
          "remove " + path,
          () -> {
            if (!existing(path).at(path).identity().equals(seen.identity())) {
              throw new MachineFailure("it changed while it was being removed");
            }
            if (tree(path).stream().anyMatch(denied::contains)) {
              throw new MachineFailure("permission denied");
            }
            for (String each : tree(path)) {
              String mark = existing(each).mark();
              nodes.remove(each);
              recorder.record(BoxEvent.What.REMOVED, each, mark);
            }
          });
    }
  }
}

package dev.baton.capacity.work;

import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.Group;
import dev.baton.capacity.google.Member;
import dev.baton.capacity.google.ResizeRequest;
import java.util.List;

/**
 * A group's members and requests.
 *
 * @param whole false if the group's size counts VMs that the list shows neither as made nor as
 *     placeholders of a queued request
 */
public record Roll(List<Member> members, List<ResizeRequest> requests, boolean whole) {
  public static Roll read(ComputeClient google, Place place) {
    int sizeBefore = size(google, place);
    List<Member> members = google.members(place);
    // Read after the members, so that whatever made one of them is in this list.
    List<ResizeRequest> requests = google.requests(place);
    long queued =
        requests.stream().filter(it -> it.sighting().queued()).mapToLong(ResizeRequest::vms).sum();
    long existing = members.stream().filter(Member::exists).count();
    // A request's VMs can exist before it has succeeded, and must not count as queued as well.
    long waiting = Math.min(queued, members.size() - existing);
    // What was added since the first read must not make up for a VM that the list left out.
    int size = Math.max(sizeBefore, size(google, place));
    return new Roll(members, requests, existing + waiting >= size);
  }

  private static int size(ComputeClient google, Place place) {
    return google.group(place).map(Group::targetSize).orElse(0);
  }
}

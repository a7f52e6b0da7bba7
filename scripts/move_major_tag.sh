#!/usr/bin/env bash
# Points a release's major tag (v1 for v1.2.3) at a commit whose action.yml runs the published image, so that
# users pull it instead of building it in every job. The commit is on no branch: main keeps its Dockerfile.
#
#     scripts/move_major_tag.sh v1.2.3 IMAGE@sha256:DIGEST
set -euo pipefail
release=$1
image=$2

git switch --quiet --detach "$release"
sed -i "s|^  image: Dockerfile\$|  image: docker://$image|" action.yml
git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
  commit --quiet --message "Run the published image of $release" action.yml
git push --quiet --force origin "HEAD:refs/tags/${release%%.*}"
